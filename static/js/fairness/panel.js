// The Fair shuffle panel: the player's seed, and a mark for the cards that are on the screen.
import { recall, remember } from "../storage.js";
import * as notebook from "./notebook.js";
import { readTable } from "./table.js";
import * as verdicts from "./verdicts.js";
import { HEADINGS, sentence } from "./words.js";

const $ = (selector) => document.querySelector(selector);
const SIGNS = { pass: "✓", unknown: "?", fail: "!" };
const shown = () => readTable($("#felt"));
const draftName = () => `seed ${$("#felt").dataset.table}`;

/** Call it with each felt before it is shown. */
export function noteFelt(felt) {
  notebook.noteTable(readTable(felt));
  // The old mark is held while the new cards are dealt.
  if ($("#fair .pass") && felt.dataset.step !== $("#felt").dataset.step) drawMark();
}

/** Call it as a move is sent. It adds the seed, and gives the function to call with the answer. */
export function noteMove(move, fields) {
  const from = shown();
  const seed = move === "deal" && from.next ? ($("#seed")?.value ?? "") : undefined;
  if (seed !== undefined) fields.set("player_seed", seed);
  const bet = move === "deal" ? fields.get("bet") : null;
  const answered = notebook.noteMove(from, move, { bet, seed, mayUseApi: "apiNext" in $("#felt").dataset });
  return (felt, ok) => answered(readTable(felt), ok);
}

/** The seed is made after the fingerprint is known, and the site never gets to suggest one. */
export function fillSeed() {
  if (!$("#seed")) return;
  const [table, draft] = [shown(), recall(draftName(), "sessionStorage")];
  const random = [...crypto.getRandomValues(new Uint32Array(3))].map((word) => word.toString(36)).join("");
  $("#seed").value = draft?.commitment === table.next ? draft.seed : (notebook.seedSentFor(table) ?? random);
}

/** Check the notes, and show the mark and the counts. Gives what to announce. */
export async function check() {
  const [felt, { name, player, step, view }] = [$("#felt"), shown()];
  const before = verdicts.alarm(name);
  const { shoes, counts } = await verdicts.review(name);
  if (felt !== $("#felt")) return [];
  const alarm = verdicts.alarm(name);
  const shoe = shoes.find(({ player: own, steps }) => own === player && steps[0] <= step && step <= steps[1]);
  const verdict = alarm && !alarm.isRead ? alarm.verdict : view.order.length ? shoe?.verdict : undefined;
  drawMark(verdict);
  drawPanel(verdict, counts);
  return alarm?.key === before?.key ? [] : [`The shuffle's check failed. ${sentence(alarm.verdict)}`];
}

function drawMark({ kind = "" } = {}) {
  if (!$("#fair")) return;
  Object.assign($("#fair .mark"), { className: `mark ${kind}`, textContent: SIGNS[kind] ?? "♠" });
  $("#fair").lastChild.textContent = kind === "fail" ? "Check failed" : "Fair shuffle";
}

function drawPanel(verdict, counts) {
  if (!$("#fairness")) return;
  if (verdict) $("#checked").textContent = sentence(verdict);
  const { round, secret, winner } = $("#felt").dataset;
  // A round has a page once it has ended.
  const linked = verdict?.round && verdict.round !== round ? verdict.round : winner && (secret || verdict?.kind === "fail") && round;
  Object.assign($("#see-check"), { hidden: !linked, href: `/check/${linked}/` });
  const lines = Object.entries(HEADINGS).filter(([code]) => counts[code]);
  $("#counts").hidden = !lines.length;
  $("#counts ul").replaceChildren(
    ...lines.map(([code, heading]) => {
      const textContent = `${counts[code]} round${counts[code] === 1 ? "" : "s"} ${heading}`;
      return Object.assign(document.createElement("li"), { textContent });
    }),
  );
}

document.addEventListener("close", ({ target }) => target.id === "fairness" && check(), true);

document.addEventListener("input", ({ target }) => {
  if (target.id === "seed") remember(draftName(), { commitment: shown().next, seed: target.value }, "sessionStorage");
});

document.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  if (target.closest("#fair")) {
    $("#fairness").showModal();
    verdicts.markAlarmRead(shown().name);
  }
  if (target.closest("[data-close]")) $("#fairness").close();
  if (target.id !== "fairness") return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) target.close();
});
