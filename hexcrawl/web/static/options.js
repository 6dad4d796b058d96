// Controls for the travel options that have no hand-made one, built from the server's declarations.

import { field, h, tick } from "./dom.js";

/** @typedef {{ name: string, label: string, help: string, kind: string, changeable: boolean }} Option */
/** @typedef {string | number | boolean | string[] | null} Value */

// The panels have their own controls for these, or leave them out on purpose.
const HAND_MADE = new Set(
  `speed pace at_limit hours_per_day depart day_start night_march mode rolls
   weather weather_on climate season start hazards encounter_table avoid prefer expect_rolls`.split(/\s+/),
);

/**
 * Return the order for the hazards that are ticked. With no "none" in it, an empty one would bring back
 * the campaign's, and fords would come with rolled weather.
 * @param {string[]} ticked
 * @param {boolean} [fordsMayCome]
 */
export const hazardsOrder = (ticked, fordsMayCome = false) =>
  ticked.includes("fords") || (fordsMayCome && ticked.length) ? ticked : [...ticked, "none"];

/**
 * @param {Option} option
 * @param {Value | undefined} value
 * @param {(value: Value) => void} set
 */
function control({ name, label, help, kind }, value, set) {
  const attributes = { title: help, "data-key": name };
  if (kind === "flag") return tick(label, value, set, attributes);
  const isNumber = kind.endsWith("number");
  /** @param {string} typed */
  const read = (typed) => {
    if (kind === "list") return typed.split(/\s*;\s*/).filter(Boolean);
    if (typed === "") return null;
    return isNumber ? Number(typed) : typed;
  };
  const input = h("input", {
    type: isNumber ? "number" : "text",
    step: kind === "number" && "any",
    value: Array.isArray(value) ? value.join("; ") : value,
    onchange: () => set(read(input.value.trim())),
    ...attributes,
  });
  return field(label, input);
}

/**
 * Return the options that have no control of their own.
 * @param {Option[]} options
 */
export const otherOptions = (options) => options.filter(({ name }) => !HAND_MADE.has(name));

/**
 * Return a control for each option that needs one.
 * @param {Option[]} options
 * @param {Record<string, Value>} orders
 * @param {(changes: Record<string, Value>) => void} change
 */
export function optionControls(options, orders, change) {
  return otherOptions(options).map((it) => control(it, orders[it.name], (value) => change({ [it.name]: value })));
}
