// What the browser keeps between visits. A browser that keeps nothing still runs the page.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`hexcrawl:${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`hexcrawl:${key}`, JSON.stringify(value));
  } catch {
    // Storage is full or switched off.
  }
}
