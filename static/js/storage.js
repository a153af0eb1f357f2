// What this browser remembers for itself. Where storage is blocked or full, only this page does.
const unstored = new Map();

/** `place` is "localStorage", or "sessionStorage" for this tab alone. */
export function recall(name, place = "localStorage") {
  try {
    return JSON.parse(unstored.get(name) ?? window[place].getItem(name));
  } catch {
    return null;
  }
}

/** Null forgets it. */
export function remember(name, value, place = "localStorage") {
  try {
    if (value === null) window[place].removeItem(name);
    else window[place].setItem(name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, JSON.stringify(value));
  }
}
