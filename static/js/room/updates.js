// Long polling for a room's changes.
import { fetchFelt } from "../requests.js";

// Longer than the site holds a request. A phone that slept finds its connection dead, not closed.
const TIMEOUT_MS = 35000;
// A browser allows six connections to a site, so a hidden tab holds none: it looks now and then.
const HIDDEN_MS = 3000;
const RETRY_MS = 1500;

let polling;
let resume;

/** Ask again at once, and without waiting for a change. */
export function refresh() {
  polling?.abort();
  resume?.();
}

const pause = (time) => new Promise((done) => setTimeout((resume = done), time));

/** `version` gives the latest that is known. `onAnswer` gets each answer of `fetchFelt`. */
export async function follow(url, version, onAnswer) {
  document.addEventListener("visibilitychange", refresh);
  window.addEventListener("online", refresh);
  window.addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  for (let waits = true; ; ) {
    const controller = (polling = new AbortController());
    const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
    const query = new URLSearchParams(location.search);
    const known = version();
    if (waits && !document.hidden) query.set("since", known);
    const answer = await fetchFelt(`${url}?${query}`, undefined, "Reconnecting… Your seat is kept.", { part: "shared", signal: controller.signal });
    clearTimeout(timer);
    // The room has gone, or a backup has put it back.
    if (answer.status === 404 || answer.felt?.dataset.version < known) return location.reload();
    if (answer.felt || !controller.signal.aborted) {
      onAnswer(answer);
      if (document.hidden || !answer.felt) await pause(answer.felt ? HIDDEN_MS : RETRY_MS);
    }
    waits = Boolean(answer.felt) && !controller.signal.aborted;
  }
}
