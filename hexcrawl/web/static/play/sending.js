// Send a game's moves one at a time. Each click is made once, or else refused in words.

import { ask } from "../api.js";

/** @typedef {{ version: string, no_route?: string }} State */
/**
 * @typedef {object} Listener
 * @property {() => string} shownVersion The state that the game master is looking at.
 * @property {(state: State) => Promise<void>} made
 * @property {(message: string) => void} refused
 */

// These leave the party and the clock alone, so a click made while one is saved still means what it did.
const ASIDES = new Set(["set", "note", "reveal", "reveal_place"]);
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 8;

export class Sender {
  /** @type {string[]} */
  #unsaved = [];
  /** @type {Promise<{ version: string } | { failure: string }>} */
  #last = Promise.resolve({ version: "" });
  #path;
  #listener;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
  }

  get isSaving() {
    return this.#unsaved.length > 0;
  }

  /**
   * Make a move, and tell whether it was made.
   * @param {string} verb
   * @param {object} more
   */
  async send(verb, more) {
    if (!ASIDES.has(verb) && this.#unsaved.some((it) => !ASIDES.has(it))) {
      this.#listener.refused("The last move is still being saved, so this one was not made.");
      return false;
    }
    const earlier = this.isSaving ? this.#last : Promise.resolve({ version: this.#listener.shownVersion() });
    this.#unsaved.push(verb);
    this.#last = earlier.then((before) =>
      "failure" in before
        ? this.#fail(`${before.failure} What you did next was not made either.`)
        : this.#post({ verb, ...more, version: before.version }),
    );
    return "version" in (await this.#last);
  }

  /** @param {object} body */
  async #post(body) {
    /** @type {State} */
    let state;
    try {
      state = await ask(this.#path, { body });
    } catch (error) {
      return this.#fail(/** @type {Error} */ (error).message);
    }
    if (state.no_route) return this.#fail(state.no_route);
    this.#unsaved.shift();
    await this.#listener.made(state);
    return { version: state.version };
  }

  /** @param {string} failure */
  #fail(failure) {
    this.#unsaved.shift();
    this.#listener.refused(failure);
    return { failure };
  }
}

/**
 * Keep the second half of a double click, and a held key, from pressing any button in a panel.
 * @param {HTMLElement} panel
 * @param {() => void} ignored
 */
export function pressOnce(panel, ignored) {
  /** @param {Event} event */
  const ignore = (event) => {
    event.preventDefault();
    event.stopPropagation();
    ignored();
  };
  /** @param {MouseEvent} event */
  const isOnButton = ({ target }) => target instanceof Element && target.closest("button") !== null;
  panel.addEventListener("click", (event) => event.detail > 1 && isOnButton(event) && ignore(event), true);
  panel.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), true);
}

/** @type {PointerEvent | null} */
let lastPick = null;

/**
 * Tell whether a pick on the map repeats the last. A pointer's events do not count clicks.
 * @param {Event} event
 */
export function repeatsPick(event) {
  if (event instanceof KeyboardEvent) return event.repeat;
  if (!(event instanceof PointerEvent) || event.type !== "pointerup") return false;
  const before = lastPick;
  lastPick = event;
  return (
    before !== null &&
    event.timeStamp - before.timeStamp < DOUBLE_CLICK_MS &&
    Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY) < DOUBLE_CLICK_PIXELS
  );
}
