// Chips to tap, and digits typed anywhere, both fill in the bet.
import * as sound from "./sound.js";

document.addEventListener("click", ({ target, detail }) => {
  const chip = target.closest("[data-chip]");
  if (!chip) return;
  const bet = document.getElementById("bet");
  const worth = Number(chip.dataset.chip);
  // The first chip starts a new stack in place of the last bet.
  const stack = (bet.dataset.stacked && Number(bet.value)) || 0;
  bet.value = worth ? Math.min(stack + worth, bet.dataset.most) : "";
  bet.dataset.stacked = "yes";
  sound.play("chip");
  // After a tap, Enter should deal, not add the chip again.
  if (detail) document.getElementById("deal").focus();
});

document.addEventListener("focusin", ({ target }) => target.id === "bet" && target.select());
document.addEventListener("input", ({ target }) => {
  if (target.id === "bet") target.dataset.stacked = "yes";
});

document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const bet = document.querySelector("dialog[open] #bet");
  if (bet && /^\d$/.test(key) && !target.matches("input") && !(ctrlKey || metaKey || altKey)) {
    bet.focus();
  }
});
