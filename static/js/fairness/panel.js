// The Fair shuffle panel: the player's seed, and a mark for the cards that are on the screen.
import { open } from "../felt/presses.js";
import { recall, remember } from "../storage.js";
import { drawMark } from "./mark.js";
import * as notebook from "./notebook.js";
import { newSeed } from "./shuffle.js";
import { readTable } from "./table.js";
import * as verdicts from "./verdicts.js";
import { HEADINGS, seatChanges, sentence } from "./words.js";

const $ = (selector) => document.querySelector(selector);
// Taken once, so that no later answer can move the check to other notes.
const NAME = $("#felt").dataset.table;
const DRAFT = `seed ${NAME}`;
const read = (felt) => ({ ...readTable(felt), name: NAME });
const shown = () => read($("#felt"));
// For the next shuffle. It is never read back from its field, which is the site's.
let nextSeed;

/** Call it with each felt before it is shown. */
export function noteFelt(felt) {
  notebook.noteTable(read(felt));
  // The old mark is held while the new cards are dealt.
  if ($("#fair .pass") && felt.dataset.step !== $("#felt").dataset.step) drawMark();
}

/** Call it as a move is sent. It adds the seed, and gives the function to call with the answer. */
export function noteMove(move, fields) {
  const from = shown();
  const seed = move === "deal" && from.next ? nextSeed : undefined;
  if (seed !== undefined) {
    fields.set("player_seed", seed);
    remember(DRAFT, null, "sessionStorage");
  }
  const bet = move === "deal" ? fields.get("bet") : null;
  const answered = notebook.noteMove(from, move, { bet, seed, mayUseApi: "apiNext" in $("#felt").dataset });
  return (felt, ok) => answered(read(felt), ok);
}

/** The seed is made after the fingerprint is known, and the site never gets to suggest one. */
export function fillSeed() {
  const [table, draft] = [shown(), recall(DRAFT, "sessionStorage")];
  if (!table.next) return;
  nextSeed = draft?.commitment === table.next ? draft.seed : (notebook.seedSentFor(table) ?? newSeed());
  $("#seed").value = nextSeed;
}

/** Check the notes, and show the mark and the counts. Gives what to announce. */
export async function check() {
  const [felt, { player, step, view }] = [$("#felt"), shown()];
  const before = verdicts.alarm(NAME);
  const { shoes, counts } = await verdicts.review(NAME);
  if (felt !== $("#felt")) return [];
  const alarm = verdicts.alarm(NAME);
  const shoe = shoes.find(({ player: own, steps }) => own === player && steps[0] <= step && step <= steps[1]);
  const verdict = alarm && !alarm.isRead ? alarm.verdict : view.order.length ? shoe?.verdict : undefined;
  drawMark(verdict);
  drawPanel(verdict, counts);
  return alarm?.key === before?.key ? [] : [`The shuffle's check failed. ${sentence(alarm.verdict)}`];
}

function drawPanel(verdict, counts) {
  if (!$("#fairness")) return;
  if (verdict) $("#checked").textContent = sentence(verdict);
  const { round, secret, winner } = $("#felt").dataset;
  // A round has a page once it has ended.
  const linked = verdict?.round && verdict.round !== round ? verdict.round : winner && (secret || verdict?.kind === "fail") && round;
  Object.assign($("#see-check"), { hidden: !linked, href: `/check/${linked}/` });
  const lines = Object.entries(HEADINGS)
    .filter(([code]) => counts[code])
    .map(([code, heading]) => `${counts[code]} round${counts[code] === 1 ? "" : "s"} ${heading}`);
  if (notebook.seatChanges(NAME)) lines.push(seatChanges(notebook.seatChanges(NAME)));
  $("#counts").hidden = !lines.length;
  $("#counts ul").replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

document.addEventListener("close", ({ target }) => target.id === "fairness" && check(), true);

document.addEventListener("input", ({ target }) => {
  if (target.id !== "seed") return;
  // These wouldn't come back from the site as they were sent.
  nextSeed = target.value.replace(/[\p{Control}\p{Surrogate}]/gu, "");
  remember(DRAFT, { commitment: shown().next, seed: nextSeed }, "sessionStorage");
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#fair")) {
    open($("#fairness"));
    verdicts.markAlarmRead(NAME);
  }
  if (target.closest("[data-close]")) $("#fairness").close();
});
