// Small things that the browser holds. It may refuse, and the page must work anyway.

const PREFIX = "picmaze:";

class Shelf {
  /** Merely reading `localStorage` can throw, so the storage is given by its name. */
  constructor(storage) {
    this.storage = storage;
  }

  recall(name) {
    try {
      return JSON.parse(window[this.storage].getItem(PREFIX + name));
    } catch {
      return null;
    }
  }

  /** Everything that is kept, by name. */
  recallAll() {
    try {
      const keys = Object.keys(window[this.storage]).filter((key) => key.startsWith(PREFIX));
      const names = keys.map((key) => key.slice(PREFIX.length));
      return Object.fromEntries(names.map((name) => [name, this.recall(name)]));
    } catch {
      return {};
    }
  }

  /** Returns whether it was kept. Null forgets it. */
  remember(name, value) {
    try {
      if (value === null) window[this.storage].removeItem(PREFIX + name);
      else window[this.storage].setItem(PREFIX + name, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

export const onDevice = new Shelf("localStorage");
export const inTab = new Shelf("sessionStorage");

/** A tab that was asleep may not have been told of a change, so it also looks as it wakes. */
export function watchOtherTabs(look) {
  for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, look);
}
