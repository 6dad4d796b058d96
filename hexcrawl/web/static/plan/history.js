// Undo and redo, over whole states that are never changed in place.

const MOST_STEPS = 200;

/** @template State */
export class History {
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  /** @type {object | undefined} */
  #gesture;

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Keep the state from before a change.
   * @param {State} before
   * @param {object} [gesture] Changes in a row with the same gesture, such as a drag, make one step.
   */
  record(before, gesture) {
    if (!gesture || gesture !== this.#gesture) this.#past = [...this.#past, before].slice(-MOST_STEPS);
    this.#gesture = gesture;
    this.#future = [];
  }

  /**
   * Return the state to go back to, if there is one.
   * @param {State} now
   */
  undo(now) {
    return this.#move(this.#past, this.#future, now);
  }

  /**
   * Return the state that the last undo left, if nothing has changed since.
   * @param {State} now
   */
  redo(now) {
    return this.#move(this.#future, this.#past, now);
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   * @param {State} now
   */
  #move(from, to, now) {
    this.#gesture = undefined;
    if (from.length > 0) to.push(now);
    return from.pop();
  }
}
