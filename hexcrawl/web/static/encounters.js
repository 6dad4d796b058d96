// The controls for the game master's own encounter tables.

import { ask } from "./api.js";
import { button, complain, field, h, pickFiles } from "./dom.js";

/** @typedef {{ encounters?: string | null, encounter_table?: string[] | null }} Orders */
/** @typedef {{ map: string, rules: string | null, orders: Orders }} Trip */

/**
 * Send some files, each beside those before it, and return the order that names them all.
 * @param {Trip} trip
 * @param {File[]} files
 */
async function upload({ map, rules }, files) {
  let beside = null;
  for (const file of files) {
    const query = { map, rules, name: file.name, beside };
    beside = /** @type {string} */ ((await ask("encounters", { body: file, query })).encounters);
  }
  return beside;
}

/**
 * @param {Trip} trip
 * @param {(changes: Orders) => void} order
 */
export function encounterControls(trip, order) {
  const { encounters, encounter_table } = trip.orders;
  const load = async () => order({ encounters: await upload(trip, await pickFiles()), encounter_table: null });
  const loading = button(encounters ? "Load others" : "Load your own tables", () => load().catch(complain), {
    class: "small",
    title: "CSV, a workbook, Markdown, or roll tables from Foundry",
    "data-key": "load tables",
  });
  const dropping = button("Use the ruleset's", () => order({ encounters: null, encounter_table: null }), {
    class: "small",
  });
  const serving = h("input", {
    value: encounter_table?.join("; "),
    placeholder: "Wolves=forest, night; Trolls=hills",
    "data-key": "encounter_table",
    onchange: () => order({ encounter_table: serving.value.split(/\s*;\s*/).filter(Boolean) }),
  });
  return [
    h(
      "div",
      { class: "field wide" },
      h("span", {}, "Encounters"),
      encounters && h("small", { id: "tables" }, encounters.split(":").slice(2).join(":")),
      h("div", { class: "row" }, loading, encounters && dropping),
    ),
    encounters && field("Which table serves where", serving, { class: "field wide" }),
  ];
}
