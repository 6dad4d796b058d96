// The controls of the tracer's three tools: terrain, grid and numbers.

import { button, field, h, select, tick } from "../dom.js";
import { badge } from "./painting.js";

/** @import { Hexes } from "./hexes.js" */
/** @import { Tracer } from "./tracer.js" */
/** @import { Lattice, Tracing } from "./tracing.js" */

const NO_HEX = "_";
const USUAL_ACROSS = 20;

/** @param {string} text */
const hint = (text) => h("p", { class: "muted" }, text);

/** @param {Tracer} tracer @param {Hexes} hexes */
export function terrainTool(tracer, hexes) {
  const { tracing, board } = tracer;
  const [counts, { unsure }] = [hexes.counts(), hexes.answer];
  const terrains = { ...tracing.outline.terrains, ...hexes.answer.terrains };
  /** @param {string} name @param {unknown[]} content */
  const brush = (name, ...content) =>
    button(content, () => tracer.take({ brush: name }), {
      "aria-pressed": `${name === tracer.brush}`,
      "data-key": name,
    });
  const next = () => board.visit(unsure.find((cell) => cell > board.pointed) ?? unsure[0]);
  return [
    hint("Choose a terrain, and click a hex or two of it. Hexes that look the same follow."),
    h(
      "div",
      { class: "chips brushes" },
      Object.entries(terrains).map(([name, look]) =>
        brush(name, badge(look), name, counts[name] && h("small", {}, ` ${counts[name].toLocaleString()}`) || null),
      ),
      brush(NO_HEX, "not on the map"),
    ),
    h(
      "div",
      { class: "row" },
      h("span", { class: "grow", role: "status" }, unsure.length ? `${unsure.length.toLocaleString()} unsure, marked in red` : "No hex is unsure"),
      button("Show next", next, { class: "small", disabled: !unsure.length, "data-key": "next" }),
    ),
  ];
}

/** @param {Tracing} tracing */
export function gridTool(tracing) {
  const { choices, outline, answer } = tracing;
  return [
    !outline.lattice && hint("No hex grid was found on this picture. Say how many hexes to lay across it."),
    choices.lattice && nudges(tracing, choices.lattice),
    outline.lattice && [
      tick("Keep the margins", choices.keep_margins, (/** @type {boolean} */ it) => tracing.choose({ keep_margins: it }), {
        "data-key": "margins",
      }),
      button("Back to the grid that was found", () => tracing.choose({ lattice: outline.lattice, keep_margins: false }), {
        "data-key": "found",
      }),
    ],
    form(
      ({ across, orientation }) => tracing.choose({ across: Number(across), orientation, keep_margins: true, numbers: [] }),
      field("Hexes across", h("input", { name: "across", type: "number", min: 1, required: true, value: answer?.columns ?? USUAL_ACROSS, "data-key": "across" })),
      field("Tops", select(["flat", "pointy"], choices.lattice?.orientation, () => {}, { name: "orientation" })),
      h("button", { class: "wide", "data-key": "lay" }, choices.lattice ? "Lay a new grid" : "Lay the grid"),
    ),
  ];
}

/** @param {Tracing} tracing @param {Lattice} lattice */
function nudges(tracing, lattice) {
  const [width, height] = tracing.outline.size;
  // One press moves a hex by a fortieth of its size: any hex, or one at the picture's edge.
  const pixels = Math.max(lattice.row_step / 40, 0.5);
  /** @type {[string, string, "x" | "y" | "column_step" | "row_step", number][]} */
  const moves = [
    ["←", "Move left", "x", -pixels],
    ["→", "Move right", "x", pixels],
    ["↑", "Move up", "y", -pixels],
    ["↓", "Move down", "y", pixels],
    ["Narrower", "Narrower", "column_step", (-2 * pixels * lattice.column_step) / width],
    ["Wider", "Wider", "column_step", (2 * pixels * lattice.column_step) / width],
    ["Shorter", "Shorter", "row_step", (-2 * pixels * lattice.row_step) / height],
    ["Taller", "Taller", "row_step", (2 * pixels * lattice.row_step) / height],
  ];
  /** @param {"column_step" | "row_step"} key @param {string} label */
  const step = (key, label) =>
    field(
      label,
      h("input", {
        type: "number",
        step: "any",
        value: Number(lattice[key].toFixed(2)),
        "data-key": key,
        onchange: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
          tracing.choose({ lattice: { ...lattice, [key]: Number(target.value) } }),
      }),
    );
  return [
    hint("Drag the grid until it fits in the middle, and then stretch it to fit at the edges."),
    h(
      "div",
      { class: "nudges" },
      moves.map(([sign, label, key, change]) =>
        button(sign, () => tracing.choose({ lattice: { ...lattice, [key]: lattice[key] + change } }), {
          "aria-label": label,
          "data-key": label,
        }),
      ),
    ),
    h("div", { class: "fields" }, step("column_step", "Pixels between columns"), step("row_step", "Pixels between rows")),
  ];
}

/** @param {Tracer} tracer */
export function numbersTool(tracer) {
  const { tracing, numbering } = tracer;
  const { numbers } = tracing.choices;
  return [
    hint("If the picture prints other numbers, click a hex and type its number. If the rest are still wrong, do so for one in another row and column."),
    numbering &&
      form(
        ({ says }) => tracer.number({ ...numbering, says: says.trim() }),
        field("Number printed on this hex", h("input", { name: "says", required: true, autocomplete: "off", "data-key": "number" }), { class: "field wide" }),
        h("button", { class: "wide" }, "Number it"),
      ),
    numbers.length > 0 && button("Forget the numbers given", () => tracing.choose({ numbers: [] })),
  ];
}

/** @param {(typed: Record<string, string>) => unknown} submit @param {unknown[]} content */
function form(submit, ...content) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    submit(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element))));
  };
  /** @type {HTMLFormElement} */
  const element = h("form", { class: "fields", onsubmit }, content);
  return element;
}
