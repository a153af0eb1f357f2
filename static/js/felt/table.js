// The table's script. The server holds every rule: this sends forms and shows what comes back.
import * as betting from "./betting.js";
import * as chips from "./chips.js";
import { isDealing, swap } from "./dealing.js";
import * as fairness from "../fairness/panel.js";
import * as messages from "./messages.js";
import * as motion from "./motion.js";
import { guard, listen } from "./presses.js";
import { fetchFelt } from "../requests.js";
import * as sound from "./sound.js";
import "../zone.js";

const $ = (selector) => document.querySelector(selector);
const MOVE_TIMEOUT_MS = 10000;
let sending = false;
let hinting;

async function send(url, body, done = show) {
  hinting?.abort();
  sending = true;
  const answer = await request(url, body, AbortSignal.timeout(MOVE_TIMEOUT_MS));
  sending = false;
  if (answer.felt) done(answer.felt, answer.ok);
  else messages.showError(answer.error);
}

/** A hint may have to queue for a new chart, so the player can play on without it. */
async function askForHint(url) {
  hinting?.abort();
  const { signal } = (hinting = new AbortController());
  const answer = await request(url, undefined, signal);
  if (signal.aborted) return;
  if (answer.felt) show(answer.felt, answer.ok);
  else messages.showError(answer.error);
}

function request(url, body, signal) {
  const { round, winner } = $("#felt").dataset;
  const options = { headers: { "X-Result-Shown": winner && round }, signal };
  return messages.whileWaiting(fetchFelt(url, body, "The site can't be reached. Your round is safe.", options));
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
  if (!ok && next.dataset.step === old.step) $("#bet")?.select();
  if (next.dataset.tally) $("#tally").textContent = next.dataset.tally;
  if (ended) {
    const own = $(`#${next.dataset.winner}-wins`);
    if (own) own.textContent++;
    sound.play(next.dataset.winner);
    chips.settle(next);
  }
  if (missedPlay(old, next.dataset)) refreshSurroundings();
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

/** The bar, the tally and the player's own record. */
async function refreshSurroundings() {
  const { url, step } = $("#felt").dataset;
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A round that ended meanwhile could be left out, or counted twice.
  if (sending || isDealing() || step !== $("#felt").dataset.step) return setTimeout(refreshSurroundings, 1000);
  for (const part of [".bar nav", "#tally", ".whose"]) $(part).replaceWith(page.querySelector(part));
}

function prepare(felt) {
  fairness.noteFelt(felt);
  felt.querySelector("#between")?.removeAttribute("open");
  chips.build(felt);
}

/** Fill in what only the browser knows, and put the focus where the player will want it. */
function settle(focused) {
  sound.showSetting();
  motion.showSetting();
  fairness.fillSeed();
  betting.restore();
  messages.markOverflow();
  if ($("#between")) return $("#between").showModal();
  // Never onto an action that the player wasn't on: one more Enter would play it.
  const kept = ["hit", "stay", "hint", "coach"].includes(focused) && $(`#${focused}:not([data-off])`);
  (kept || (matchMedia("(pointer: fine)").matches && $("#said")) || $("#deal") || $("#moves")).focus({ preventScroll: true });
}

function showSwitch(next) {
  for (const name of ["value", "aria-checked"]) {
    $("#coach").setAttribute(name, next.querySelector("#coach").getAttribute(name));
  }
  $("#coach").classList.remove("pressed");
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
  const fields = new URLSearchParams(new FormData(form));
  if (button.id === "hint") return askForHint(url);
  if (form.method === "get") return send(form.id === "check" ? `${url}?${fields}` : url);
  // The page's own token may be older than the cookie's, as after signing in.
  fields.delete("csrfmiddlewaretoken");
  if (button.id !== "coach") return play(url, fields);
  // Between rounds only the switch changes, so that the result stays on show.
  send(url, new URLSearchParams({ coach: button.value }), $("#next") ? showSwitch : show);
});

document.addEventListener("click", ({ target, detail }) => {
  messages.dismiss();
  // After a tap on a setting, Enter should deal, not change it again.
  if (detail && target.closest("#coach, #speed, #sound")) $("#deal")?.focus();
  if (target.closest("[data-refresh]") && !sending) send($("#felt").dataset.url);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  messages.dismiss();
  messages.closeHint();
});

document.addEventListener("close", ({ target }) => {
  if (target.id === "fairness") return guard();
  $("#moves").classList.add("closed");
  $("#resume").hidden = false;
  $("#resume").focus();
  messages.hush();
}, true);

window.addEventListener("resize", messages.markOverflow);

// A page that comes back from the browser's history may be behind the game.
window.addEventListener("pageshow", ({ persisted }) => persisted && send($("#felt").dataset.url));

listen();
prepare($("#felt"));
settle();
fairness.check();
