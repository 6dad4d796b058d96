// The game master's panel in an open game. `move` makes a move: move("go", { words: "NE" }).

import { button, capital, h, select } from "../dom.js";
import { typed, typedForm } from "./forms.js";

// Where each direction sits among three columns, and the arrow that it wears.
const FLAT = { NW: "↖", N: "↑", NE: "↗", SW: "↙", S: "↓", SE: "↘" };
const POINTY = { NW: "↖", NE: "↗", W: "←", E: "→", SW: "↙", SE: "↘" };

export function standing({ clock, whereabouts, notices }) {
  return h(
    "section",
    { id: "standing", tabindex: -1, "aria-live": "polite" },
    h("p", { class: "great" }, clock),
    h("p", {}, whereabouts),
    notices.length > 0 && h("p", { class: "notice" }, notices.join(" ")),
  );
}

export function rollAsked({ question, question_key }, move) {
  const total = typed("Total", {
    type: "number",
    required: true,
    placeholder: "Total, with the bonus",
    id: "total",
  });
  return h(
    "section",
    // A total that was half typed for one roll must not stay for the next.
    { class: "asking", "data-key": `roll ${question_key}` },
    h("h2", {}, "Roll at the table"),
    question && [
      h("p", { role: "alert" }, question.text),
      typedForm(total, "Enter", (it) => move("roll", { total: it }), { class: "primary" }),
    ],
    h(
      "div",
      { class: "row" },
      button("Roll it for us", () => move("roll"), { class: "small", "data-key": "own roll" }),
      button("Call the move off", () => move("undo"), { class: "small", "data-key": "call off" }),
    ),
  );
}

function compass({ neighbours }, view, move) {
  const { flat } = view.world.grid;
  const buttons = Object.entries(flat ? FLAT : POINTY).map(([direction, arrow]) => {
    const { cell = -1, takes, closed, terrain } = neighbours.find((it) => it.direction === direction) ?? {};
    const point = ({ target }) => view.point(Number(target.dataset.cell), { card: false });
    const content = [h("b", {}, `${arrow} ${direction}`), h("small", {}, takes ?? "closed")];
    const attributes = {
      disabled: !takes,
      title: capital(closed ?? terrain ?? "the map ends"),
      "data-key": direction,
      "data-cell": cell,
    };
    return button(content, () => move("go", { words: direction }), { ...attributes, onpointerenter: point });
  });
  return h(
    "div",
    {
      class: `compass ${flat ? "" : "pointy"}`,
      role: "group",
      "aria-label": "Go one hex",
      onpointerleave: () => view.point(-1),
    },
    buttons,
  );
}

export function moves(state, view, move) {
  const counted = state.status.rations !== null;
  const act = (label, verb, attributes) =>
    button(label, () => move(verb), { class: "grow", "data-key": verb, ...attributes });
  return h(
    "section",
    { "data-key": "moves" },
    state.goal &&
      button(`Go on to ${state.goal}`, () => move("go"), { class: "primary", "data-key": "go on" }),
    compass(state, view, move),
    h(
      "div",
      { class: "row" },
      act("Rest", "rest"),
      act("Camp", "camp"),
      act("Explore", "explore", { title: "Search this hex for secret places" }),
    ),
    h(
      "div",
      { class: "row" },
      counted && act("Forage", "forage", { title: "Look for food in this hex" }),
      act("Undo", "undo", { disabled: !state.undo, title: state.undo && `Take back ${state.undo}` }),
      act("Redo", "redo", { disabled: !state.redo, title: state.redo && `Bring back ${state.redo}` }),
    ),
    typedForm(
      typed("Go to", { list: "game-places", placeholder: "A place or a hex", required: true }),
      "Go",
      (words) => move("go", { words }),
    ),
    typedForm(typed("Wait for", { placeholder: "2h, 3d or dusk" }), "Wait", (words) =>
      move("wait", { words }),
    ),
    counted &&
      typedForm(typed("Forage for", { placeholder: "1d", required: true }), "Forage for", (words) =>
        move("forage", { words }),
      ),
    counted &&
      typedForm(
        typed("Rations to buy", { type: "number", min: 1, placeholder: "Rations to buy", required: true }),
        "Buy",
        (words) => move("buy", { words }),
      ),
  );
}

/** Nothing is chosen at first, so that one click too many reveals nothing. */
function chooser(label, action, choices, move) {
  if (choices.length === 0) return null;
  const options = choices.map(([text, meaning]) => [JSON.stringify(meaning), text]);
  const list = select([["", `${label}…`], ...options], "", () => {}, {
    class: "grow",
    style: { minWidth: 0 },
    required: true,
    "aria-label": label,
    "data-key": label,
  });
  return typedForm(list, action, (chosen) => move("reveal", JSON.parse(chosen)));
}

export function revealing({ secrets, areas }, move) {
  const places = secrets.map(({ name, hex }) => [`${name} (${hex})`, { kind: "place", words: name, at: hex }]);
  const named = areas.map(({ name, kind }) => [`${name} (${kind})`, { kind, words: name }]);
  const around = typed("Hex and radius", { placeholder: "Hex:radius, as 0617:2", required: true });
  return h(
    "section",
    { "data-key": "revealing" },
    h("h2", {}, "The players' map"),
    chooser("Secret place", "Reveal", places, move),
    chooser("Road or region", "Add", named, move),
    typedForm(around, "Show", (words) => move("reveal", { words })),
  );
}

/** `odds` may be those of an earlier move, until the present ones come. */
export function prospect({ aim, version }, odds) {
  if (!aim) return null;
  return h(
    "section",
    { id: "prospect", "aria-busy": String(odds?.version !== version) },
    h("h2", {}, `To ${aim.text}`),
    (odds?.lines ?? ["Rolling the odds…"]).map((line) => h("p", {}, line)),
  );
}

export function condition(state) {
  const lines = state.condition.map(([heading, line]) => [h("dt", {}, heading), h("dd", {}, line)]);
  return h("section", { "data-key": "condition" }, h("dl", { class: "condition" }, lines));
}

export const noteForm = (move) =>
  h(
    "section",
    { class: "noting" },
    typedForm(
      typed("A note for the journal", { placeholder: "A note for the journal", required: true }),
      "Note",
      (words) => move("note", { words }),
    ),
  );
