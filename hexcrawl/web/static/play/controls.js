// The game master's panel in an open game. `move` makes a move: move("go", { words: "NE" }).

import { button, capital, field, h, select } from "../dom.js";
import { optionControls } from "../options.js";
import { WHO_ROLLS } from "./lobby.js";

// Where each direction sits among three columns, and the arrow that it wears.
const FLAT = { NW: "↖", N: "↑", NE: "↗", SW: "↙", S: "↓", SE: "↘" };
const POINTY = { NW: "↖", NE: "↗", W: "←", E: "→", SW: "↙", SE: "↘" };

function typedForm(input, label, submitted, attributes = {}) {
  const onsubmit = (event) => {
    event.preventDefault();
    submitted(input.value.trim());
  };
  return h(
    "form",
    { class: "row", onsubmit },
    input,
    h("button", { "data-key": label, ...attributes }, label),
  );
}

const typed = (label, attributes) =>
  h("input", {
    class: "grow",
    size: 4,
    "aria-label": label,
    "data-key": label,
    autocomplete: "off",
    ...attributes,
  });

export function standing({ status, whereabouts, notices }) {
  return h(
    "section",
    { id: "standing", tabindex: -1, "aria-live": "polite" },
    h("p", { class: "great" }, `Day ${status.day}, ${status.time}`),
    h("p", {}, whereabouts),
    notices.length > 0 && h("p", { class: "notice" }, notices.join(" ")),
  );
}

export function rollAsked({ question }, move) {
  const total = typed("Total", {
    type: "number",
    required: true,
    placeholder: "Total, with the bonus",
    id: "total",
  });
  return h(
    "section",
    { class: "asking" },
    h("h2", {}, "Roll at the table"),
    question && [
      h("p", { role: "alert" }, question.text),
      typedForm(total, "Enter", (it) => move("roll", { total: it }), { class: "primary" }),
    ],
    h(
      "div",
      { class: "row" },
      button("Roll it for us", () => move("roll"), { class: "small", "data-key": "own roll" }),
      button("Call the move off", () => move("undo"), { class: "small" }),
    ),
  );
}

function compass({ neighbours }, view, move) {
  const { flat } = view.world.grid;
  const buttons = Object.entries(flat ? FLAT : POINTY).map(([direction, arrow]) => {
    const { cell = -1, takes, closed, terrain } = neighbours.find((it) => it.direction === direction) ?? {};
    const point = () => view.point(cell, { card: false });
    const content = [h("b", {}, `${arrow} ${direction}`), h("small", {}, takes ?? "closed")];
    const attributes = {
      disabled: !takes,
      title: capital(closed ?? terrain ?? "the map ends"),
      "data-key": direction,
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
  const act = (label, verb, attributes) =>
    button(label, () => move(verb), { class: "grow", "data-key": verb, ...attributes });
  return h(
    "section",
    {},
    state.goal &&
      button(`Go on to ${state.goal}`, () => move("go"), { class: "primary", "data-key": "go on" }),
    compass(state, view, move),
    h(
      "div",
      { class: "row" },
      act("Rest", "rest"),
      act("Camp", "camp"),
      act("Undo", "undo", { disabled: !state.status.move }),
    ),
    typedForm(
      typed("Go to", { list: "game-places", placeholder: "A place or a hex", required: true }),
      "Go",
      (words) => move("go", { words }),
    ),
    typedForm(typed("Wait for", { placeholder: "2h, 3d or dusk" }), "Wait", (words) =>
      move("wait", { words }),
    ),
  );
}

export function orders({ status, orders: given, rules }, move) {
  const setting = (label, key, choices, value, wrap = (it) => it || null) =>
    field(
      label,
      select(choices, value, (it) => move("set", { changes: { [key]: wrap(it) } }), { "data-key": key }),
    );
  const modes = [...new Set([...rules.modes, status.mode])];
  const asked = status.ask.includes("encounters") ? "all" : status.ask.length ? "players" : "none";
  const dice = setting("Dice", "ask", WHO_ROLLS, asked, (it) => [it]);
  dice.classList.add("wide");
  const onchange = ({ target }) => move("set", { changes: { rations: target.value } });
  return h(
    "section",
    {},
    h("h2", {}, "Orders"),
    h(
      "div",
      { class: "fields" },
      setting("Pace", "pace", rules.paces, given.pace),
      field(
        "Travel by",
        select(modes, status.mode, (words) => move("mode", { words }), { "data-key": "mode" }),
      ),
      setting("When the pace tires", "at_limit", rules.at_limit_policies, given.at_limit),
      setting(
        "Weather",
        "weather",
        [["", "as it comes"], ...new Set([...rules.weather, given.weather].filter(Boolean))],
        given.weather,
      ),
      optionControls(
        rules.options.filter((it) => it.changeable),
        given,
        (changes) => move("set", { changes }),
      ),
      dice,
      rules.fatigue.length > 0 &&
        setting(
          "Fatigue",
          "fatigue",
          ["none", ...rules.fatigue].map((name, level) => [level, name]),
          Math.max(0, ...status.fatigue.map((it) => it.level)),
          Number,
        ),
      status.rations !== null &&
        field(
          "Rations left",
          h("input", { type: "number", min: 0, value: status.rations, "data-key": "rations", onchange }),
        ),
    ),
  );
}

/** Nothing is chosen at first, so that one click too many reveals nothing. */
export function secrets({ secrets: hidden }, move) {
  if (hidden.length === 0) return null;
  const choices = [["", "Choose one…"], ...hidden.map(({ name, hex }, index) => [index, `${name} (${hex})`])];
  const list = select(choices, "", () => {}, {
    class: "grow",
    style: { minWidth: 0 },
    required: true,
    "aria-label": "Secret place",
    "data-key": "secret",
  });
  const reveal = (index) => move("reveal_place", { words: hidden[index].name, at: hidden[index].hex });
  return h("section", {}, h("h2", {}, "Secret places"), typedForm(list, "Reveal", reveal));
}

export function condition(state) {
  const lines = state.condition.map(([heading, line]) => [h("dt", {}, heading), h("dd", {}, line)]);
  return h("section", {}, h("dl", { class: "condition" }, lines));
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
