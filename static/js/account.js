// The account's pages.
import "./login.js";
import { preference } from "./preferences.js";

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
