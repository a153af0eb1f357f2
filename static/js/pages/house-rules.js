// Fields of house rules that depend on one another.
document.addEventListener("change", ({ target }) => {
  const fields = target.closest(".house-fields");
  if (!fields) return;
  const [hole, surrender, decks, dealt] = ["hole", "surrender", "decks", "dealt"].map((n) => fields.querySelector(`[name$=${n}]`));
  // Late surrender needs a hole card, so choosing one of the two sets the other.
  if (hole.value === "none" && surrender.value === "late") {
    if (target === hole) surrender.value = "none";
    else hole.value = "peek";
  }
  for (const option of target === decks ? dealt.options : []) {
    const left = (decks.value * (100 - option.value)) / 100;
    option.text = `${option.value}%, ${left} ${left === 1 ? "deck" : "decks"} cut off`;
  }
});
