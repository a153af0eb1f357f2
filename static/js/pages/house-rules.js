// Late surrender needs a hole card, so choosing one of the two sets the other.
import { noteRulesChange } from "../fairness/notebook.js";
import "./share.js";

document.addEventListener("change", ({ target }) => {
  const fields = target.closest(".house-fields");
  if (!fields) return;
  // The form no longer shows the game that it was sent with.
  fields.closest("[data-house]")?.querySelector("h2").replaceChildren("Your rules");
  document.querySelector(".presets [aria-current]")?.removeAttribute("aria-current");
  const [hole, surrender] = ["hole", "surrender"].map((n) => fields.querySelector(`[name$=${n}]`));
  if (hole.value === "none" && surrender.value === "late") {
    if (target === hole) surrender.value = "none";
    else hole.value = "peek";
  }
});

document.addEventListener("submit", ({ target }) => {
  if (target.matches("[data-house]")) noteRulesChange(target.dataset.player, Number(target.elements.step.value));
});
