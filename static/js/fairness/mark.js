// The mark on Fair shuffle.
const SIGNS = { pass: "✓", unknown: "?", fail: "!" };

export function drawMark({ kind = "" } = {}) {
  const button = document.getElementById("fair");
  if (!button) return;
  Object.assign(button.querySelector(".mark"), { className: `mark ${kind}`, textContent: SIGNS[kind] ?? "♠" });
  button.lastChild.textContent = kind === "fail" ? "Check failed" : "Fair shuffle";
}
