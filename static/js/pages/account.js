// The account's pages.
import { preference } from "../preferences.js";

// This page answered a form. A reload mustn't send that again, as it would replace a new code.
const answer = document.querySelector("[data-reload-as]");
if (answer) history.replaceState(null, "", answer.dataset.reloadAs);

document.querySelector("[aria-invalid]")?.focus();
for (const field of document.querySelectorAll("[data-preference]")) field.value = preference(field.name);

function show(button, shown) {
  button.setAttribute("aria-pressed", shown);
  document.getElementById(button.getAttribute("aria-controls")).type = shown ? "text" : "password";
}

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[aria-pressed]")) show(target, target.getAttribute("aria-pressed") === "false");
  if (target.id !== "copy") return;
  const code = document.getElementById("code");
  try {
    await navigator.clipboard.writeText(code.textContent);
    target.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code);
    target.textContent = "Selected: now copy it";
  }
});

// A password manager saves only from a password field.
document.addEventListener("submit", () => {
  for (const button of document.querySelectorAll("[aria-pressed]")) show(button, false);
});

// A second press would cancel the first answer, which carries the new login and recovery code.
// That answer may wait in the site's queue for most of this.
const ANSWER_MS = 50000;
let reopen;
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-once]")) return;
  if (reopen) return event.preventDefault();
  const button = event.submitter ?? event.target.querySelector("button:not([type])");
  const label = button.textContent;
  const timers = [
    setTimeout(() => (button.textContent = "Waiting for the site…"), 1000),
    setTimeout(() => reopen(), ANSWER_MS),
  ];
  reopen = () => {
    timers.forEach(clearTimeout);
    button.textContent = label;
    reopen = null;
  };
});
window.addEventListener("pageshow", () => reopen?.());
