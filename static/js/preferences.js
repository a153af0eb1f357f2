// The speed and the sound: in the account when the player is signed in, and else in this browser.
import { recall, remember } from "./storage.js";

const account = document.querySelector("meta[name=preferences]");
// One after another, so that quick taps are stored in their order.
let saving = Promise.resolve();

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

/** As text, or "" if it was never chosen. */
export const preference = (name) => (account ? account.dataset[name] : String(recall(name) ?? ""));

export function choose(name, value) {
  if (!account) return remember(name, value);
  const body = new URLSearchParams({ [name]: value });
  const headers = { "X-CSRFToken": csrfToken(), "X-Requested-With": "fetch" };
  saving = saving.then(() => fetch(account.content, { method: "POST", body, headers, keepalive: true }).catch(() => {}));
}
