// What the game master has chosen: a map and a trip on it. The trip is the body of every request.

import { Question, ask } from "./api.js";
import { recall, remember } from "./memory.js";
import { History } from "./plan/history.js";
import { joinStop, splitStop } from "./plan/stops.js";

const isEmpty = (value) => value == null || value === "" || value === false || value.length === 0;

/** Return an object with some keys changed. An empty value removes its key. */
export const changed = (object, changes) =>
  Object.fromEntries(Object.entries({ ...object, ...changes }).filter(([, value]) => !isEmpty(value)));

export const toggled = (name, names) =>
  names.includes(name) ? names.filter((it) => it !== name) : [...names, name];

/** Return orders without those that mean nothing under some rules. */
function fitted(orders, rules) {
  const kept = (order, known) =>
    orders[order]?.split(/, | \+ /).every((it) => known.includes(it)) ? orders[order] : null;
  const rolls = Object.entries(orders.rolls ?? {}).filter(([check]) => rules.rolls.includes(check));
  return changed(orders, {
    pace: kept("pace", rules.paces),
    mode: kept("mode", rules.modes),
    season: kept("season", rules.seasons),
    climate: kept("climate", [...rules.climates, "none"]),
    weather: kept("weather", rules.weather),
    rolls: Object.fromEntries(rolls),
  });
}

/** Return the orders that a change of rules has dropped, to come back with the old rules. */
function dropped(before, after) {
  const lost = (old, kept) => Object.fromEntries(Object.entries(old ?? {}).filter(([key]) => !(key in kept)));
  return { ...lost(before, after), rolls: lost(before.rolls, after.rolls) };
}

// With other ends it is another trip, and a way chosen for the last one means nothing.
const ENDS = ["start", "goal", "via", "any_order"];
const BEST_ROUTE = { alternative: 0, way: [] };

const differs = (one, other) => JSON.stringify(one) !== JSON.stringify(other);

/**
 * Fires "change" when the trip changes. Before that it fires "map" for another map, "revised" for an edit, and "rules" when the
 * choices on offer change; after it, "typed" if the places were named and so may be out of view.
 */
export class Desk extends EventTarget {
  world = null;
  rules = null;
  trip = null;
  /** What the server makes of the orders: hazards, season and avoided, or a problem. It comes with an "upshot" event. */
  upshot = {};
  history = new History();
  #asked = null;
  /** By ruleset, the orders that only it understands. */
  #aside = {};

  /** `party` is the one that a new trip starts with. */
  constructor(party) {
    super();
    this.usualParty = party;
    const settle = (upshot) => {
      this.upshot = upshot;
      this.dispatchEvent(new Event("upshot"));
    };
    this.question = new Question("orders", {
      answered: settle,
      failed: (error) => settle({ problem: error.message }),
    });
  }

  on(type, listener) {
    this.addEventListener(type, listener);
  }

  #newTrip(world) {
    return {
      map: world.id,
      start: "",
      goal: "",
      via: [],
      orders: world.campaign.orders,
      party: this.usualParty ?? world.campaign.party,
    };
  }

  /** Take up the trip last planned on a map. `shown` is called just before the page hears of it. */
  async open(world, shown, isWanted = () => true) {
    const kept = { ...this.#newTrip(world), ...recall(`trip ${world.id}`) };
    // A party or rules newly given on the command line come before what the browser remembers.
    const [usual, before] = [
      { party: this.#newTrip(world).party, rules: world.rulesets[0] },
      recall(`usual ${world.id}`),
    ];
    remember(`usual ${world.id}`, usual);
    if (JSON.stringify(before?.party) !== JSON.stringify(usual.party)) kept.party = usual.party;
    if (before?.rules !== usual.rules || !world.rulesets.includes(kept.rules)) delete kept.rules;
    const rules = await ask(`maps/${world.id}/rules`, { query: { name: kept.rules } });
    if (!isWanted()) return;
    Object.assign(this, { world, rules, trip: { ...kept, orders: fitted(kept.orders, rules) }, upshot: {} });
    this.#asked = null;
    this.#aside = recall(`aside ${world.id}`) ?? {};
    this.history = new History();
    shown();
    this.dispatchEvent(new Event("map"));
    this.#announce();
  }

  /** Take up the same map after an edit. The trip keeps to places that were moved, renamed or removed. */
  revise(world) {
    const before = this.world;
    const followed = (where) => {
      const cell = before.find(where);
      return world.find(where) < 0 && world.has(cell) ? world.nameOf(cell) : where;
    };
    const { start, goal, via, orders } = this.trip;
    const stops = via.map((stop) => splitStop(stop, before));
    this.trip = {
      ...this.trip,
      start: followed(start),
      goal: followed(goal),
      via: stops.map((stop, at) =>
        followed(stop.where) === stop.where ? via[at] : joinStop({ ...stop, where: followed(stop.where) }),
      ),
      orders: changed(orders, { avoid: orders.avoid?.map(followed) }),
    };
    this.world = world;
    this.#asked = null;
    this.dispatchEvent(new Event("revised"));
    this.#publish();
  }

  #announce() {
    this.dispatchEvent(new Event("rules"));
    this.#publish();
  }

  get #state() {
    return { trip: this.trip, rules: this.rules, aside: this.#aside };
  }

  #restore(state) {
    if (!state) return;
    ({ trip: this.trip, rules: this.rules, aside: this.#aside } = state);
    this.#announce();
  }

  undo() {
    this.wantedRules = null;
    this.#restore(this.history.undo(this.#state));
  }

  redo() {
    this.wantedRules = null;
    this.#restore(this.history.redo(this.#state));
  }

  /** Change some keys of the trip, as one step to undo. Every panel follows. */
  change(changes, gesture) {
    const moved = ENDS.some((key) => key in changes && differs(changes[key], this.trip[key]));
    const trip = { ...this.trip, ...((moved || "alternative" in changes) && BEST_ROUTE), ...changes };
    if (differs(trip, this.trip)) this.history.record(this.#state, gesture);
    this.trip = trip;
    this.#publish();
  }

  /** Take up a plan: some `orders`, where null restores the default, and any other keys of a trip. */
  adopt({ orders = {}, ...rest }) {
    this.change({ alternative: 0, ...rest, orders: changed(this.trip.orders, orders) });
  }

  /** Note the cells of an alternative that was chosen by its number, so that other orders keep to it. */
  keepWay(way) {
    this.trip = { ...this.trip, way };
    remember(`trip ${this.world.id}`, this.trip);
  }

  #publish() {
    remember(`trip ${this.world.id}`, this.trip);
    remember(`aside ${this.world.id}`, this.#aside);
    const { map, rules, party, orders } = this.trip;
    const company = JSON.stringify({ map, rules, party, orders });
    if (company !== this.#asked) {
      this.#asked = company;
      this.upshot = { avoided: this.upshot.avoided }; // kept meanwhile, or the map would blink
      this.question.ask({ map, rules, party, orders });
    }
    this.dispatchEvent(new Event("change"));
  }

  order(changes) {
    this.change({ orders: changed(this.trip.orders, changes) });
  }

  /** Put every order and the party back as they began. */
  reset() {
    const { start, goal, via, seed, rules } = this.trip;
    const trip = { ...this.#newTrip(this.world), start, goal, via, seed, rules };
    this.history.record(this.#state);
    this.#restore({ trip, rules: this.rules, aside: {} });
  }

  /** Change the ruleset, unless the user has chosen yet another meanwhile. */
  async useRules(name) {
    const { world } = this;
    this.wantedRules = name;
    const rules = await ask(`maps/${world.id}/rules`, { query: { name } });
    if (this.world !== world || this.wantedRules !== name) return;
    const { trip } = this;
    const [kept, back] = [fitted(trip.orders, rules), this.#aside[name] ?? {}];
    const orders = fitted({ ...back, ...kept, rolls: { ...back.rolls, ...kept.rolls } }, rules);
    const aside = { ...this.#aside, [trip.rules ?? world.rulesets[0]]: dropped(trip.orders, kept) };
    this.history.record(this.#state);
    this.#restore({ trip: { ...trip, rules: name, orders }, rules, aside });
  }
}
