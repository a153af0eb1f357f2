// The Fair shuffle panel: the player's seed, and one mark for the last shoe's check.
import { recall, remember } from "./memory.js";
import * as notebook from "./notebook.js";

const $ = (selector) => document.querySelector(selector);
const MARKS = {
  pass: ["✓", "Your browser checked the last shuffle: it was dealt fairly."],
  unknown: ["?", "Your browser couldn't confirm all of the last shuffle."],
  fail: ["!", "A shuffle failed your browser's check."],
};
const draftName = () => `seed ${notebook.tableOf($("#felt"))}`;

/** The seed is made after the fingerprint is known, and the site never gets to suggest one. */
export function fillSeed() {
  const commitment = notebook.promised($("#felt"));
  if (!commitment) return;
  const draft = recall(draftName(), "sessionStorage");
  // A deal that is sent again keeps its seed, so that refusing one gains the site nothing.
  const sent = notebook.read(commitment)?.moves.findLast(({ start }) => start)?.start.seed;
  const random = [...crypto.getRandomValues(new Uint32Array(3))].map((word) => word.toString(36)).join("");
  $("#seed").value = draft?.commitment === commitment ? draft.seed : (sent ?? random);
}

/** Check those of the shoes that are finished, and show the mark. Gives what to announce. */
export async function check(commitments) {
  const table = notebook.tableOf($("#felt"));
  const failedBefore = recall(`failed ${table}`);
  for (const shoe of [...new Set(commitments)].map(notebook.read)) {
    if (!(shoe?.secret || shoe?.fault) || !crypto.subtle) continue;
    const { audit, worst } = await import("./audit.js");
    const verdict = { kind: worst((await audit(shoe)).findings), round: shoe.views.at(-1).round };
    const isNew = JSON.stringify(verdict) !== JSON.stringify(recall(`checked ${table}`));
    if (verdict.kind === "fail" && isNew && !failedBefore) remember(`failed ${table}`, verdict.round);
    remember(`checked ${table}`, verdict);
  }
  showMark();
  return recall(`failed ${table}`) && !failedBefore ? [MARKS.fail[1]] : [];
}

export function showMark() {
  const felt = $("#felt");
  const failed = recall(`failed ${notebook.tableOf(felt)}`);
  const unverifiable = felt.dataset.round && !felt.dataset.commitment;
  const last = unverifiable ? null : recall(`checked ${notebook.tableOf(felt)}`);
  const verdict = failed ? { kind: "fail", round: failed } : last;
  if (!$("#fair")) return;
  if (!crypto.subtle) $("#checked").textContent = "Browsers only allow the check over HTTPS, or on localhost.";
  else if (unverifiable) $("#checked").textContent = "The last cards had no seed, so they can't be checked.";
  if (!verdict) return;
  const [sign, sentence] = MARKS[verdict.kind];
  Object.assign($("#fair .mark"), { className: `mark ${verdict.kind}`, textContent: sign });
  $("#fair").lastChild.textContent = verdict.kind === "fail" ? "Check failed" : "Fair shuffle";
  $("#checked").textContent = sentence;
  Object.assign($("#see-check"), { hidden: false, href: `/check/${verdict.round}/` });
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "seed") return;
  remember(draftName(), { commitment: notebook.promised($("#felt")), seed: target.value }, "sessionStorage");
});

document.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  if (target.closest("#fair")) $("#fairness").showModal();
  if (target.closest("[data-close]")) $("#fairness").close();
  if (target.id !== "fairness") return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) target.close();
});
