// One round trip for a felt. The answer is the felt as it now stands, or an error in JSON.
import { csrfToken } from "./preferences.js";

const TIMEOUT_MS = 10000;

/** Gives `{felt, ok}` or `{error}`. If the answer is some other page, `moved` has its address. */
export async function fetchFelt(url, body, unreachable, more = {}) {
  const headers = { Accept: "text/html", "X-Requested-With": "fetch", "X-CSRFToken": csrfToken(), ...more };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, signal });
    const text = await response.text();
    const felt = new DOMParser().parseFromString(text, "text/html").getElementById("felt");
    if (felt) return { felt: document.adoptNode(felt), ok: response.ok };
    return text.startsWith("{") ? JSON.parse(text) : { error: unreachable, moved: response.ok && response.url };
  } catch {
    return { error: unreachable };
  }
}
