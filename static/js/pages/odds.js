// The calculator's pad.
import "./game.js";
import "./share.js";

const $ = (selector) => document.querySelector(selector);
const form = $("#hand");
const { player, dealer, seen } = form.elements;
let chosen;
let answered = "answered" in form.dataset;
// The fields that the pad has added to, latest last.
const tapped = [];

form.addEventListener("focusin", ({ target }) => {
  if (target.matches("input")) [chosen, answered] = [target, false];
  markNext();
});

/** Until a field is chosen, taps go in the order of the question: two cards, then the dealer's. */
function nextField() {
  const dealersTurn = dealer && !dealer.value && /\S[\s,]+\S/.test(player.value);
  return chosen ?? (dealersTurn && !answered ? dealer : player);
}

function markNext() {
  $(".next")?.classList.remove("next");
  nextField().classList.add("next");
}

function add(rank) {
  if (answered) for (const field of [player, dealer, seen]) if (field) field.value = "";
  const field = nextField();
  field.value = field === dealer ? rank : `${field.value} ${rank}`.trim();
  tapped.push(field);
}

function backspace() {
  const field = chosen ?? tapped.pop() ?? (dealer?.value ? dealer : player);
  field.value = field.value.replace(/[\s,]*[^\s,]*[\s,]*$/, "");
}

$(".ranks").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  if (target.id === "backspace") backspace();
  else add(target.textContent);
  answered = false;
  form.dispatchEvent(new Event("input", { bubbles: true }));
});

form.addEventListener("input", () => {
  markNext();
  $(".panel.answer")?.classList.add("outdated");
});

markNext();
