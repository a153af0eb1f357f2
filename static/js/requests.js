// Requests from the pages' scripts. An error comes back as JSON.
import { csrfToken } from "./preferences.js";

// Heavy work may wait in the site's queue for most of this.
const TIMEOUT_MS = 60000;
const RETRIES = 5;
const LONGEST_RETRY_SECONDS = 10;

/** As `fetch`, but a GET that is told to come back soon does so by itself. */
export async function fetchPatiently(url, options) {
  for (let retries = options.body ? 0 : RETRIES; ; retries--) {
    const response = await fetch(url, options);
    const wait = Number(response.headers.get("Retry-After"));
    if (!retries || !wait || wait > LONGEST_RETRY_SECONDS) return response;
    await new Promise((resume) => setTimeout(resume, 1000 * wait));
  }
}

/** What a form sends with that button. The CSRF token goes in a header, since the page's may be old. */
export function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  fields.delete("csrfmiddlewaretoken");
  if (button.name) fields.set(button.name, button.value);
  return fields;
}

/** Gives `{felt, ok}` or `{error}`. If the answer is some other page, `moved` has its address. */
export async function fetchFelt(url, body, unreachable, { headers: more, signal, part = "felt" } = {}) {
  const headers = { Accept: "text/html", "X-Requested-With": "fetch", "X-CSRFToken": csrfToken(), ...more };
  try {
    signal ??= AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetchPatiently(url, { method: body ? "POST" : "GET", body, headers, signal });
    const text = await response.text();
    const felt = new DOMParser().parseFromString(text, "text/html").getElementById(part);
    if (felt) return { felt: document.adoptNode(felt), ok: response.ok };
    return text.startsWith("{") ? { ...JSON.parse(text), status: response.status } : { error: unreachable, moved: response.ok && response.url };
  } catch {
    return { error: unreachable };
  }
}
