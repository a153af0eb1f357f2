// The next bet: chips to tap, or digits typed anywhere. The tab keeps it until it is dealt.
import { showNext } from "./chips.js";
import { betIn } from "../fairness/notebook.js";
import { recall, remember } from "../storage.js";
import * as sound from "./sound.js";

const $ = (selector) => document.querySelector(selector);
const draftName = () => `bet ${$("#felt").dataset.url}`;

/** Called with each new table, once its cards have landed. */
export function restore() {
  const draft = recall(draftName(), "sessionStorage");
  if (!$("#bet")) return;
  if (draft?.round === $("#felt").dataset.round) Object.assign($("#bet"), { value: draft.bet, className: "stacked" });
  name();
}

function changed() {
  $("#bet").className = "stacked";
  remember(draftName(), { round: $("#felt").dataset.round, bet: $("#bet").value }, "sessionStorage");
  name();
}

/** The Deal button and the circle both say what a press would stake. */
function name() {
  const [text, amount] = [$("#bet").value.trim(), betIn($("#bet").value) ?? 0];
  $("#deal-stake").textContent = text ? `Bet ${text.slice(0, 12)}` : "Choose a bet";
  showNext(amount <= $("#bet").dataset.most ? amount : 0);
}

document.addEventListener("click", ({ target, detail }) => {
  const chip = target.closest("[data-chip]");
  if (!chip) return;
  const bet = $("#bet");
  const worth = Number(chip.dataset.chip);
  // The first chip starts a new stack in place of the last bet.
  const stack = (bet.matches(".stacked") && betIn(bet.value)) || 0;
  bet.value = worth ? Math.min(stack + worth, bet.dataset.most) : "";
  changed();
  sound.play("chip");
  // After a tap, Enter should deal, not add the chip again.
  if (detail) $("#deal").focus();
});

document.addEventListener("focusin", ({ target }) => target.id === "bet" && target.select());
document.addEventListener("input", ({ target }) => target.id === "bet" && changed());

document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (/^\d$/.test(key) && !target.matches("input, dialog *") && !(ctrlKey || metaKey || altKey)) $("#bet")?.focus();
});
