// The table's script. The server holds every rule: this sends forms and shows what comes back.
import * as betting from "./betting.js";
import * as chips from "./chips.js";
import { isDealing, swap } from "./dealing.js";
import * as fairness from "../fairness/panel.js";
import * as messages from "./messages.js";
import { guard, listen } from "./presses.js";
import { fetchFelt, fieldsOf } from "../requests.js";
import * as sheet from "./sheet.js";
import * as sound from "./sound.js";
import "../zone.js";

const $ = (selector) => document.querySelector(selector);
const MOVE_TIMEOUT_MS = 10000;
const REDRAW_WAIT_MS = 100;
let sending = false;
let looking;

async function send(url, body, done = show) {
  looking?.abort();
  sending = true;
  const answer = await request(url, body, { signal: AbortSignal.timeout(MOVE_TIMEOUT_MS) });
  sending = false;
  if (answer.felt) done(answer.felt, answer.ok);
  else messages.showError(answer.error);
}

/** A hint, or the coach, may have to queue for a new chart, so the player can play on without it. */
async function look(url, options) {
  looking?.abort();
  const { signal } = (looking = new AbortController());
  const answer = await request(url, undefined, { signal, ...options });
  if (signal.aborted) return;
  if (answer.felt) show(answer.felt, answer.ok);
  else messages.showError(answer.error);
}

/** For new settings, once any move has landed. A result that is on show stays. */
function redraw() {
  if (sending || isDealing()) return setTimeout(redraw, REDRAW_WAIT_MS);
  const { url, news } = $("#felt").dataset;
  look(url, news === undefined ? {} : { headers: {} });
}

async function request(url, body, options) {
  const { round, winner } = $("#felt").dataset;
  const headers = { "X-Result-Shown": winner && round };
  await sheet.saved();
  return messages.whileWaiting(fetchFelt(url, body, "The site can't be reached. Your round is safe.", { headers, ...options }));
}

function play(url, fields) {
  fields.set("round", $("#felt").dataset.round);
  const answered = fairness.noteMove(url.split("/").at(-2), fields);
  send(url, fields, (next, ok) => {
    answered(next, ok);
    show(next, ok);
  });
}

async function show(next, ok) {
  const focused = document.activeElement.id;
  const old = $("#felt").dataset;
  const ended = Boolean(next.dataset.winner) && !(old.winner && old.round === next.dataset.round);
  prepare(next);
  messages.hush();
  const said = await swap(next);
  settle(focused);
  if (!ok && next.dataset.step === old.step) ($("#check [role=alert] + input") ?? $("#bet"))?.select();
  if (next.dataset.tally) $("#tally").textContent = next.dataset.tally;
  if (ended) {
    const own = $(`#${next.dataset.winner}-wins`);
    if (own) own.textContent++;
    sound.play(next.dataset.winner);
    chips.settle(next);
  }
  if (next.dataset.url !== old.url) history.replaceState(null, "", next.dataset.url);
  if (next.dataset.url !== old.url || missedPlay(old, next.dataset)) refreshSurroundings();
  if (next.dataset.step !== old.step) guard({ result: ended });
  const notes = [...next.querySelectorAll("[data-say]")].map((note) => note.innerText);
  messages.announce([...said, ...notes]);
  const warnings = await fairness.check();
  if (warnings.length) messages.announce([...said, ...notes, ...warnings]);
}

/** Whether another tab or device has played, or signed in or out, between two tables. */
function missedPlay(old, next) {
  return next.player !== old.player || next.stepsElsewhere !== old.stepsElsewhere || next.step - old.step > 1;
}

/** The bar, the game's name, the tally and the player's own record. */
async function refreshSurroundings() {
  const { url, step } = $("#felt").dataset;
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A round that ended meanwhile could be left out, or counted twice.
  if (sending || isDealing() || step !== $("#felt").dataset.step) return setTimeout(refreshSurroundings, 1000);
  for (const part of [".bar nav", "h1", ".strip"]) $(part).replaceWith(page.querySelector(part));
  document.title = page.title;
}

function prepare(felt) {
  fairness.noteFelt(felt);
  felt.querySelector("#between")?.removeAttribute("open");
  chips.build(felt);
}

/** Fill in what only the browser knows, and put the focus where the player will want it. */
function settle(focused) {
  sheet.showFrom($("#felt"));
  fairness.fillSeed();
  betting.restore();
  messages.markOverflow();
  if ($("#between")) {
    $("#settings").close();
    return $("#between").showModal();
  }
  // Never onto an action that the player wasn't on: one more Enter would play it.
  const kept = ["hit", "stay", "hint", "open-settings"].includes(focused) && $(`#${focused}:not([data-off])`);
  (kept || (matchMedia("(pointer: fine)").matches && $("#said")) || $("#deal") || $("#moves")).focus({ preventScroll: true });
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  if (form.id === "seeding") return $("#fairness").close();
  if (sending || isDealing()) return;
  if (button.matches("[data-off]")) return messages.explain(button);
  if (button.id === "hint" && $(".hint")) return messages.closeHint();
  button.classList.add("pressed");
  const url = button.getAttribute("formaction") ?? form.getAttribute("action");
  if (button.id === "hint") return look(url);
  const fields = fieldsOf(form, button);
  if (form.id === "check") send(url, fields);
  else play(url, fields);
});

document.addEventListener("click", ({ target }) => {
  messages.dismiss();
  if (target.closest("[data-refresh]") && !sending) send($("#felt").dataset.url);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || $("#settings").open) return;
  messages.dismiss();
  messages.closeHint();
});

document.addEventListener("close", ({ target }) => {
  // After a sheet, Enter should deal, not open it again.
  if (target.id === "settings") $("#deal")?.focus();
  if (target.id !== "between") return guard();
  $("#moves").classList.add("closed");
  $("#resume").hidden = false;
  $("#resume").focus();
  messages.hush();
}, true);

window.addEventListener("resize", messages.markOverflow);

// A page that comes back from the browser's history may be behind the game.
window.addEventListener("pageshow", ({ persisted }) => persisted && send($("#felt").dataset.url));

listen();
sheet.listen(redraw);
prepare($("#felt"));
settle();
fairness.check();
