// What the key says of the party's hex. Only the game master's pages are sent any of it.

import { h } from "../dom.js";

/** @typedef {{ name?: string, secret?: boolean, notes?: string, description?: string }} Written */

/**
 * Return a block for each text, with all that is read aloud first.
 * @param {Written[]} written
 */
function blocks(written) {
  const kinds = /** @type {const} */ ([
    ["description", "Read aloud"],
    ["notes", "Notes"],
  ]);
  return kinds.flatMap(([kind, title]) =>
    written.flatMap(({ name, secret, [kind]: text }) => {
      if (!text) return [];
      const heading = [title, name && `: ${name}`, secret && " (secret)"].filter(Boolean).join("");
      return [h("div", { class: `entry ${kind}` }, h("small", {}, heading), h("p", {}, text))];
    }),
  );
}

/**
 * Return the whole entry of the hex that a game's party is in, if it has one.
 * @param {Written & { hex: string, regions: string[], places: Written[], region_entries: Written[] } | null} entry
 */
export function entrySection(entry) {
  if (!entry) return null;
  return h(
    "section",
    { id: "entry", "data-key": "entry" },
    h("h2", {}, [`Hex ${entry.hex}`, ...entry.regions].join(", ")),
    blocks([entry, ...entry.places, ...entry.region_entries]),
  );
}
