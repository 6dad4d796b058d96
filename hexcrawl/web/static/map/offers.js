// A finger has no hover, so a tap only reads a hex. What a click would do there is offered as buttons.

import { button, fill, h } from "../dom.js";
import { OFF_MAP } from "./grid.js";

/** @typedef {Record<string, (() => void) | false>} Offered */

export class Offers {
  #bar = h("div", { class: "offers", role: "group", "aria-label": "Do in this hex", hidden: true });
  #cell = OFF_MAP;

  /** @param {import("./view.js").MapView} view */
  constructor(view) {
    this.view = view;
    this.#bar.onmousedown = (/** @type {Event} */ event) => event.preventDefault(); // the map keeps the focus
    view.canvas.parentElement.append(this.#bar);
    view.canvas.addEventListener("drawn", () => (this.#bar.hidden ||= view.pointed !== this.#cell));
  }

  /**
   * Answer a tap on a cell. `hands.offers` gives each button's label and deed, or null if the user has
   * taken up a tool, and so a tap is to act at once.
   * @param {number} cell
   * @param {Event} event
   */
  tapped(cell, event) {
    const { hands } = this.view;
    const pick = () => hands.pick(cell, event);
    /** @type {Offered | null} */
    const offered = hands.offers ? hands.offers(cell) : { "Choose this hex": Boolean(hands.pick) && pick };
    if (!offered) {
      this.view.point(OFF_MAP);
      return event.type === "contextmenu" ? undefined : pick();
    }
    const buttons = Object.entries(offered).flatMap(([label, act]) =>
      act ? [this.#button(label, act)] : [],
    );
    fill(this.#bar, buttons);
    this.#cell = cell;
    this.#bar.hidden = !buttons.length;
    // The bar keeps away from the finger, or the click that follows a tap would land on a button.
    this.#bar.classList.toggle("above", this.view.screenOf(cell)[1] > this.view.camera.height * 0.6);
  }

  /**
   * @param {string} label
   * @param {() => void} act
   */
  #button(label, act) {
    return button(label, () => {
      this.#bar.hidden = true;
      this.view.point(OFF_MAP);
      act();
    });
  }
}
