// The forms for one hex's places and key, and for a region. Each field is saved as it is left.

import { button, capital, field, h, select, tick } from "../dom.js";

/** @typedef {import("../map/world.js").World} World */
/** @typedef {(edit: object) => Promise<boolean>} Send */

/**
 * Return a field that is saved on leaving it, on Enter in a single line, and after a pause in a longer text.
 * @param {string} label
 * @param {string} key Tells this field from every other on the map, so that it keeps the focus.
 * @param {string} value
 * @param {(value: string) => Promise<boolean>} save
 */
export function savedField(label, key, value, save, { long = false, wide = true, placeholder = "" } = {}) {
  const control = h(long ? "textarea" : "input", {
    "data-key": key,
    rows: long && 3,
    placeholder,
    autocomplete: "off",
  });
  control.defaultValue = value;
  let [sent, timer] = [value, 0];
  const send = () => {
    clearTimeout(timer);
    if (control.value === sent) return;
    sent = control.value;
    control.defaultValue = sent;
    save(sent).then((isSaved) => isSaved || (control.defaultValue = sent = value));
  };
  // Building the panel afresh blurs a field too, and that is not the user leaving it.
  control.onblur = () => queueMicrotask(() => control.isConnected && send());
  control.oninput = () => {
    clearTimeout(timer);
    if (long) timer = setTimeout(send, 1200);
  };
  control.onkeydown = (/** @type {KeyboardEvent} */ event) => void (!long && event.key === "Enter" && send());
  return field(label, control, { class: wide ? "field wide" : "field" });
}

/**
 * @param {string} key
 * @param {{ notes: string, description: string }} written
 * @param {Send} send
 */
function texts(key, { notes, description }, send) {
  return [
    savedField(
      "Description, to read aloud",
      `${key} description`,
      description,
      (it) => send({ description: it }),
      { long: true },
    ),
    savedField("Notes, for you alone", `${key} notes`, notes, (it) => send({ notes: it }), { long: true }),
  ];
}

/**
 * @param {World} world
 * @param {any} place
 * @param {number} index
 * @param {Send} send
 * @param {(place: any) => void} move
 */
function placeForm(world, place, index, send, move) {
  const key = `${place.cell} place ${index}`;
  /** @type {Send} */
  const change = (changes) =>
    send({ verb: "place", hex: world.grid.label(place.cell), called: place.name, ...changes });
  /** @type {(typed: string) => Promise<boolean>} */
  const rename = async (typed) => {
    const [before, done] = [place.name, change({ name: typed })];
    place = { ...place, name: typed.trim().replace(/\s+/g, " ") }; // the next change may be sent before this is back
    if (!(await done)) place.name = before;
    return done;
  };
  /** @type {(label: string, flag: string) => HTMLElement} */
  const flagged = (label, flag) =>
    tick(label, place[flag], (/** @type {boolean} */ on) => change({ [flag]: on }), {
      "data-key": `${key} ${flag}`,
    });
  const kinds = [["", "no kind"], ...new Set([...world.choices.place, place.kind].filter(Boolean))];
  const kind = select(kinds, place.kind, (/** @type {string} */ it) => change({ kind: it }), {
    "data-key": `${key} kind`,
  });
  return h(
    "div",
    { class: "place fields", role: "group", "aria-label": place.name },
    savedField("Place's name", `${key} name`, place.name, rename),
    field("Kind of place", kind, { class: "field wide" }),
    flagged("Hidden from the players", "secret"),
    flagged("Has a port", "port"),
    h(
      "details",
      { class: "wide", open: Boolean(place.notes || place.description), "data-key": `${key} texts` },
      h("summary", {}, "Its own description and notes"),
      texts(key, place, change),
    ),
    button("Move…", () => move(place), { class: "small" }),
    button("Remove", () => change({ remove: true }), { class: "small" }),
  );
}

/**
 * Return the form for a hex. `move` starts to move one of its places.
 * @param {World} world
 * @param {number} cell
 * @param {Send} send
 * @param {(place: any) => void} move
 */
export function hexForm(world, cell, send, move) {
  const hex = world.grid.label(cell);
  const [notes, description] = world.key.hexes[cell] ?? ["", ""];
  /** @type {any[][]} */
  const [places, regions] = [world.placesAt.get(cell) ?? [], world.key.regions];
  const within = regions.filter((it) => it.cells.includes(cell)).map((it) => it.name);
  /** @type {Send} */
  const write = (changes) => send({ verb: "key", hex, ...changes });
  const name = h("input", {
    class: "grow",
    "aria-label": "New place",
    placeholder: "A new place's name",
    "data-key": `${cell} new`,
    required: true,
  });
  const add = (/** @type {Event} */ event) => {
    event.preventDefault();
    send({ verb: "place", hex, name: name.value });
    name.value = "";
  };
  return [
    h("h2", {}, `Hex ${hex}: ${capital(world.at("terrain", cell))}`),
    places.map((place, index) => placeForm(world, place, index, send, move)),
    h("form", { class: "row", onsubmit: add }, name, h("button", {}, "Add")),
    texts(`${cell}`, { notes, description }, write),
    savedField(
      "Regions",
      `${cell} regions`,
      within.join("; "),
      (typed) => write({ regions: typed.split(";").filter((it) => it.trim()) }),
      {
        placeholder: "Names, with ; between them",
      },
    ),
  ];
}

/**
 * @param {{ name: string, secret: boolean, notes: string, description: string }} region
 * @param {Send} send
 */
export function regionForm(region, send) {
  /** @type {Send} */
  const change = (changes) => send({ verb: "region", name: region.name, ...changes });
  return [
    h("h2", {}, region.name),
    tick("Hidden from the players", region.secret, (/** @type {boolean} */ secret) => change({ secret }), {
      "data-key": "region secret",
    }),
    texts(`region ${region.name}`, region, change),
  ];
}
