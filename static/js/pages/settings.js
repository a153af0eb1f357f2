// A ramp's bets show only while it is switched on. Without a script they always show.
const compare = document.getElementById("compare");

export function showRamp() {
  if (compare) document.querySelector(".ramp").hidden = !compare.checked;
}

compare?.addEventListener("change", showRamp);
showRamp();
