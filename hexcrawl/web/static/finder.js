// The search in the top bar. It goes to a place, a hex, a region, a named way, or words in the key.

import { byId, fill, h } from "./dom.js";

/** @typedef {import("./map/world.js").World} World */
/** @typedef {{ name: string, about: string, cells: number[], text?: string }} Entry */

const MOST_SHOWN = 30;
const HEXES_AROUND = 5;
const EXCERPT = 90;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[’‘]/g, "'").toLowerCase();

/**
 * Return all that can be found on a map, each with its name and its text ready to compare.
 * @param {World} world
 */
function entriesOf(world) {
  const { grid, places, key = { hexes: {}, regions: [] } } = world;
  /** @type {(it: any) => string} */
  const textOf = (it) => `${it.description ?? ""} ${it.notes ?? ""}`.trim();
  /** @type {Entry[]} */
  const entries = [];
  for (const it of places) {
    const about = [it.secret && "secret", it.kind, grid.label(it.cell)].filter(Boolean).join(" ");
    entries.push({ name: it.name, about, cells: [it.cell], text: textOf(it) });
  }
  for (const it of key.regions)
    entries.push({ name: it.name, about: "region", cells: it.cells, text: textOf(it) });
  /** @type {Map<string, Entry>} */
  const ways = new Map();
  for (const { name, kind = "river", cells } of [...world.rivers, ...world.roads]) {
    if (name) ways.set(name, { name, about: kind, cells: (ways.get(name)?.cells ?? []).concat(cells) });
  }
  for (const [cell, [notes, description]] of Object.entries(key.hexes)) {
    const about = world.at("terrain", +cell);
    entries.push({ name: grid.label(+cell), about, cells: [+cell], text: textOf({ notes, description }) });
  }
  return [...entries, ...ways.values()].map((entry) => ({
    entry,
    name: folded(entry.name),
    text: folded(entry.text ?? ""),
  }));
}

/**
 * Return what matches every word typed: a hex of that number first, then names, then the key's text.
 * @param {World} world
 * @param {ReturnType<typeof entriesOf>} entries
 * @param {string} typed
 * @returns {Entry[]}
 */
function search(world, entries, typed) {
  const [whole, words] = [folded(typed), folded(typed).split(/\s+/)];
  const cell = world.grid.cellOf(typed.toUpperCase());
  /** @type {Entry[][]} */
  const ranks = [
    world.has(cell)
      ? [{ name: world.grid.label(cell), about: world.at("terrain", cell), cells: [cell] }]
      : [],
    [],
    [],
    [],
  ];
  for (const { entry, name, text } of entries) {
    if (name === whole && ranks[0].length) continue;
    if (words.every((word) => name.includes(word)))
      ranks[name === whole ? 0 : name.startsWith(whole) ? 1 : 2].push({ ...entry, text: "" });
    else if (words.every((word) => name.includes(word) || text.includes(word))) {
      const from =
        text.lastIndexOf(" ", Math.max(...words.map((word) => text.indexOf(word))) - EXCERPT / 3) + 1;
      const [full, to] = [entry.text ?? "", from + EXCERPT];
      ranks[3].push({
        ...entry,
        text: `${from ? "…" : ""}${full.slice(from, to)}${to < full.length ? "…" : ""}`,
      });
    }
  }
  return ranks.flat();
}

export class Finder {
  #input = byId("find");
  #list = byId("found");
  /** @type {WeakMap<World, ReturnType<typeof entriesOf>>} */
  #entries = new WeakMap();
  /** @type {Entry[]} */
  #found = [];
  #chosen = 0;

  /** @param {import("./map/view.js").MapView} view */
  constructor(view) {
    this.view = view;
    this.#input.oninput = this.#input.onfocus = () => this.#look();
    this.#input.onblur = () => this.#open(false);
    this.#input.onkeydown = (/** @type {KeyboardEvent} */ event) => this.#press(event);
    this.#list.onmousedown = (/** @type {Event} */ event) => event.preventDefault(); // or the list closes first
    addEventListener("keydown", (event) => {
      if (
        event.key !== "/" ||
        /** @type {Element} */ (event.target).closest("input, textarea, select, dialog")
      )
        return;
      event.preventDefault();
      this.#input.select();
    });
  }

  /** @param {boolean} isOpen */
  #open(isOpen) {
    this.#list.hidden = !isOpen;
    this.#input.ariaExpanded = String(isOpen);
  }

  #look() {
    const [{ world }, typed] = [this.view, this.#input.value.trim()];
    this.#found = [];
    if (!world || !typed) return this.#open(false);
    const entries = this.#entries.get(world) ?? entriesOf(world);
    this.#entries.set(world, entries);
    const found = search(world, entries, typed);
    this.#found = found.slice(0, MOST_SHOWN);
    const more = found.length - MOST_SHOWN;
    fill(
      this.#list,
      this.#found.map((it, index) =>
        h(
          "li",
          { role: "option", id: `found-${index}`, onclick: () => this.#go(it) },
          h("b", {}, it.name),
          h("small", {}, it.about),
          it.text && h("p", {}, it.text),
        ),
      ),
      !found.length && h("li", { class: "muted" }, "Nothing on this map has those words."),
      more > 0 && h("li", { class: "muted" }, `And ${more} more. Type another word.`),
    );
    this.#open(true);
    this.#choose(0);
  }

  /** @param {number} index */
  #choose(index) {
    this.#chosen = Math.min(Math.max(index, 0), this.#found.length - 1);
    for (const [at, item] of [...this.#list.children].entries())
      item.ariaSelected = String(at === this.#chosen);
    this.#list.children[this.#chosen]?.scrollIntoView({ block: "nearest" });
    this.#input.setAttribute("aria-activedescendant", `found-${this.#chosen}`);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") this.#open(false);
    else if (event.key === "ArrowDown" || event.key === "ArrowUp")
      this.#choose(this.#chosen + (event.key === "ArrowUp" ? -1 : 1));
    else if (event.key === "Enter" && this.#found.length) this.#go(this.#found[this.#chosen]);
    else return;
    event.preventDefault();
  }

  /** @param {Entry} entry */
  #go({ cells }) {
    const cell = cells[cells.length >> 1];
    this.#input.blur(); // which puts a phone's keyboard away
    this.view.fit(cells, cells.length > 1 ? 2 : HEXES_AROUND);
    this.view.point(cell);
    this.view.hands.found?.(cell);
  }
}
