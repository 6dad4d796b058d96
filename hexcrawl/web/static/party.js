// The party: one traveller with a speed, or members typed in or read from a party file.

import { ask } from "./api.js";
import { changed } from "./desk.js";
import { button, capital, complain, field, h } from "./dom.js";

/** Return the party's section. `entered` takes a change to the trip that its fields already show. */
export function partySection(desk, entered) {
  const members = () => desk.trip.party?.members ?? [];

  function edited(changes) {
    const party = changed({ members: [{ name: "Traveller" }], ...desk.trip.party }, changes);
    return party.members ? party : null;
  }

  const edit = (changes) => entered({ party: edited(changes) });
  const ordered = (orders) => changed(desk.trip.orders, orders);
  const rebuild = (changes) => desk.change({ party: edited(changes), orders: ordered({ speed: null }) });

  function input(value, onchange, attributes) {
    const typed = ({ target }) =>
      target.type === "number" && target.value ? Number(target.value) : target.value.trim();
    return h("input", { value, onchange: (event) => onchange(typed(event)), ...attributes });
  }

  function memberCard(member, index) {
    const cell = (key, attributes) =>
      input(
        member[key],
        (value) => edit({ members: members().with(index, changed(members()[index], { [key]: value })) }),
        attributes,
      );
    const ownSpeed = (mode) =>
      input(member.mode_speeds?.[mode], (speed) => {
        const mode_speeds = changed(members()[index].mode_speeds ?? {}, { [mode]: speed });
        edit({ members: members().with(index, changed(members()[index], { mode_speeds })) });
      });
    const remove = () => rebuild({ members: members().toSpliced(index, 1) });
    const forward = () =>
      rebuild({ members: members().toSpliced(index - 1, 2, members()[index], members()[index - 1]) });
    return h(
      "div",
      { class: "member", role: "group", "aria-label": `Member ${index + 1}` },
      h(
        "div",
        { class: "row" },
        cell("name", { class: "grow", "aria-label": "Name", placeholder: `Member ${index + 1}` }),
        index > 0 &&
          button("↑", forward, {
            class: "quiet",
            "aria-label": "Move up the marching order",
            title: "Move up the marching order",
          }),
        button("×", remove, { class: "quiet", "aria-label": "Remove this member" }),
      ),
      h(
        "div",
        { class: "fields" },
        field("Speed", cell("speed", { placeholder: desk.rules.speed })),
        desk.rules.bonuses.map((bonus) =>
          field(capital(bonus), cell(bonus, { type: "number", placeholder: "0" })),
        ),
        field("Traits", cell("traits", { placeholder: "none", title: `Such as ${desk.rules.traits.join(", ")}` })),
        desk.rules.modes.includes("flight") && field("Fly speed", ownSpeed("flight")),
        desk.rules.modes.includes("swim") && field("Swim speed", ownSpeed("swim")),
      ),
    );
  }

  async function load({ target }) {
    const [file] = target.files;
    target.value = "";
    const party = await ask(`maps/${desk.world.id}/party`, {
      body: file,
      query: { name: file.name, rules: desk.trip.rules },
    });
    desk.change({ party, orders: ordered({ speed: null, ...(party.mode && { mode: null }) }) });
  }

  function render() {
    const { party, orders } = desk.trip;
    const chooser = h("input", {
      type: "file",
      hidden: true,
      onchange: (event) => load(event).catch(complain),
    });
    const add = () => rebuild({ members: [...members(), changed({}, { speed: desk.trip.orders.speed })] });
    const count = (supplies) => {
      const isNew = !desk.trip.party;
      if (isNew)
        rebuild({ ...supplies, members: [changed({ name: "Traveller" }, { speed: desk.trip.orders.speed })] });
      else edit(supplies);
    };
    return h(
      "section",
      { id: "party" },
      h("h2", {}, "The party"),
      h(
        "div",
        { class: "fields" },
        party &&
          field(
            "Party name",
            input(party.name, (name) => edit({ name }), { placeholder: "The party" }),
          ),
        (!party || orders.speed) &&
          field(
            "Speed",
            input(orders.speed, (speed) => entered({ orders: ordered({ speed }) }), {
              placeholder: desk.rules.speed,
            }),
          ),
        field(
          "Rations",
          input(party?.rations, (rations) => count({ rations }), {
            type: "number",
            min: 0,
            placeholder: "not counted",
            "data-key": "rations",
          }),
        ),
        field(
          "Water",
          input(party?.water, (water) => count({ water }), {
            type: "number",
            min: 0,
            placeholder: "not counted",
            title: "Days of water for one member, in all",
            "data-key": "water",
          }),
        ),
      ),
      members().map(memberCard),
      h(
        "div",
        { class: "row" },
        button("Add a member", add, { class: "small", "data-key": "add member" }),
        button("Open a party file…", () => chooser.click(), { class: "small", "data-key": "party file" }),
        chooser,
      ),
    );
  }

  return render();
}
