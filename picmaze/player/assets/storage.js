// Small things that stay on this device. A browser may refuse, and the page must work anyway.

const PREFIX = "picmaze:";

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

/** Everything that is kept, by name. */
export function recallAll() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const names = keys.map((key) => key.slice(PREFIX.length));
    return Object.fromEntries(names.map((name) => [name, recall(name)]));
  } catch {
    return {};
  }
}

/** Returns whether it was kept. Null forgets it. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
