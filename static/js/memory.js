// What this browser remembers for itself. Where storage is blocked or full, it remembers nothing.

/** `place` is "localStorage", or "sessionStorage" for this tab alone. */
export function recall(name, place = "localStorage") {
  try {
    return JSON.parse(window[place].getItem(name));
  } catch {
    return null;
  }
}

/** Null forgets it. */
export function remember(name, value, place = "localStorage") {
  try {
    if (value === null) window[place].removeItem(name);
    else window[place].setItem(name, JSON.stringify(value));
  } catch {
    // Play goes on, and a shuffle check will say what it couldn't confirm.
  }
}
