// What this browser remembers for itself. Where storage is blocked or full, it remembers nothing.

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Play goes on, and a shuffle check will say what it couldn't compare.
  }
}

const KEPT = 2000;

/** Add to a record that keeps only its newest entries. */
export function log(name, key, value) {
  const entries = Object.entries({ ...recall(name), [key]: value });
  remember(name, Object.fromEntries(entries.slice(-KEPT)));
}
