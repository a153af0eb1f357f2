// The room's dialog: invitations, standings, and what the host can do.
import { open } from "../felt/presses.js";

const $ = (selector) => document.querySelector(selector);

/** It is drawn afresh with what was open still open. */
export function show(shared) {
  const [old, list] = [$("#people-list"), shared.querySelector("#people-list")];
  for (const { id } of old.querySelectorAll("details[open]")) list.querySelector(`#${id}`)?.setAttribute("open", "");
  if (old.isEqualNode(list)) return;
  const hadFocus = old.contains(document.activeElement);
  old.replaceWith(list);
  if (hadFocus) $("#people-title").focus({ preventScroll: true });
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-people], [data-close], [data-link]");
  if (!link) return;
  event.preventDefault();
  if (link.matches("[data-people]")) return open($("#people"));
  if (link.matches("[data-close]")) return link.closest("dialog").close();
  try {
    await navigator.clipboard.writeText(link.dataset.link);
    link.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(link.parentNode.querySelector(".code"));
    link.textContent = "Now copy it";
  }
});
