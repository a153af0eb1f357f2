// The Fair shuffle panel: the player's seed, and one mark for the last shoe's check.
import { recall, remember } from "../storage.js";
import * as notebook from "./notebook.js";
import * as verdicts from "./verdicts.js";

const $ = (selector) => document.querySelector(selector);
const MARKS = {
  pass: ["✓", "Your browser checked the last shuffle: it was dealt fairly."],
  unknown: ["?", "Your browser couldn't confirm all of a shuffle."],
  fail: ["!", "A shuffle failed your browser's check."],
};
const DRAFT = `seed ${notebook.TABLE}`;

/** The seed is made after the fingerprint is known, and the site never gets to suggest one. */
export function fillSeed() {
  const commitment = notebook.nextCommitment($("#felt"));
  if (!commitment) return;
  const draft = recall(DRAFT, "sessionStorage");
  // A deal that is sent again keeps its seed, so that refusing one gains the site nothing.
  const sent = notebook.read(commitment)?.moves.findLast(({ start }) => start)?.start.seed;
  const random = [...crypto.getRandomValues(new Uint32Array(3))].map((word) => word.toString(36)).join("");
  $("#seed").value = draft?.commitment === commitment ? draft.seed : (sent ?? random);
}

/** Check what has finished, and show the mark. Gives what to announce. */
export async function check() {
  const failedBefore = verdicts.unread()?.kind === "fail";
  if (crypto.subtle) await verdicts.checkShoes($("#felt"));
  showMark();
  return !failedBefore && verdicts.unread()?.kind === "fail" ? [MARKS.fail[1]] : [];
}

export function showMark() {
  const { round, commitment } = $("#felt").dataset;
  const seedless = round && !commitment;
  const verdict = verdicts.unread() ?? (seedless ? null : verdicts.newest());
  if (!$("#fair")) return;
  if (!crypto.subtle) $("#checked").textContent = "Browsers only allow the check over HTTPS, or on localhost.";
  else if (seedless) $("#checked").textContent = "The last cards had no seed, so they can't be checked.";
  const [sign, sentence] = MARKS[verdict?.kind] ?? ["♠"];
  Object.assign($("#fair .mark"), { className: `mark ${verdict?.kind ?? ""}`, textContent: sign });
  $("#fair").lastChild.textContent = verdict?.kind === "fail" ? "Check failed" : "Fair shuffle";
  Object.assign($("#see-check"), { hidden: !verdict?.round, href: `/check/${verdict?.round}/` });
  if (verdict) $("#checked").textContent = verdict.kind === "pass" ? sentence : `${sentence} ${verdict.why}`;
}

document.addEventListener("close", ({ target }) => target.id === "fairness" && showMark(), true);

document.addEventListener("input", ({ target }) => {
  if (target.id !== "seed") return;
  remember(DRAFT, { commitment: notebook.nextCommitment($("#felt")), seed: target.value }, "sessionStorage");
});

document.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  if (target.closest("#fair")) {
    $("#fairness").showModal();
    verdicts.markRead();
  }
  if (target.closest("[data-close]")) $("#fairness").close();
  if (target.id !== "fairness") return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) target.close();
});
