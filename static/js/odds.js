// Conveniences for the calculator: tap ranks into a field, copy the link, print the chart.
const $ = (selector) => document.querySelector(selector);
const { player, dealer } = $("#hand").elements;
let chosen;

$("#hand").addEventListener("focusin", ({ target }) => {
  if (target.matches("input")) chosen = target;
});

$(".ranks").addEventListener("click", ({ target }) => {
  if (!target.matches("[data-rank]")) return;
  // Until a field is chosen, taps go in the order of the question: two cards, then the dealer's.
  const dealersTurn = dealer && !dealer.value && /\S[\s,]+\S/.test(player.value);
  const field = chosen ?? (dealersTurn ? dealer : player);
  field.value = field === dealer ? target.textContent : `${field.value} ${target.textContent}`.trim();
});

$("#share")?.addEventListener("click", async () => {
  const label = $("#share");
  try {
    await navigator.clipboard.writeText(location.href);
    label.textContent = "Copied";
  } catch {
    label.textContent = "Copy it from the address bar";
  }
});

$("#print").addEventListener("click", () => print());
