// A document that is being edited, with undo. The browser keeps it until it is saved.

import { recall, remember } from "./prefs.js";

const MOST_UNDONE = 200;

export class Drafts {
  #key;
  #earlier = [];
  #later = [];

  constructor(key, blank) {
    this.#key = key;
    this.now = recall(key, blank);
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get canRedo() {
    return this.#later.length > 0;
  }

  // Each version is a new object, and none is changed afterwards.
  push(next) {
    if (JSON.stringify(next) === JSON.stringify(this.now)) return;
    this.#earlier = [...this.#earlier.slice(-MOST_UNDONE), this.now];
    this.#later = [];
    this.replace(next);
  }

  replace(next) {
    this.now = next;
    remember(this.#key, next);
  }

  undo() {
    this.#move(this.#earlier, this.#later);
  }

  redo() {
    this.#move(this.#later, this.#earlier);
  }

  #move(from, to) {
    if (from.length === 0) return;
    to.push(this.now);
    this.replace(from.pop());
  }
}

// Runs tasks one after another, so that a quick second click builds on the first.
export function inTurn(element) {
  let last = Promise.resolve();
  let waiting = 0;
  return (task) => {
    element.setAttribute("aria-busy", ++waiting > 0);
    last = last
      .catch(() => {})
      .then(task)
      .finally(() => element.setAttribute("aria-busy", --waiting > 0));
    return last;
  };
}
