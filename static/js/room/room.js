// A room's script. It shows each new version of the table in turn, and sends the player's forms.
import { drawMark } from "../fairness/mark.js";
import { betIn } from "../fairness/notebook.js";
import * as fairness from "../fairness/room.js";
import { sentence } from "../fairness/words.js";
import * as betting from "../felt/betting.js";
import * as chips from "../felt/chips.js";
import { swap } from "../felt/dealing.js";
import * as messages from "../felt/messages.js";
import { skip } from "../felt/motion.js";
import { guard, listen, open } from "../felt/presses.js";
import * as sheet from "../felt/sheet.js";
import * as sound from "../felt/sound.js";
import { fetchFelt, fieldsOf } from "../requests.js";
import "../zone.js";
import * as people from "./people.js";
import * as turn from "./turn.js";
import * as updates from "./updates.js";

const $ = (selector) => document.querySelector(selector);
const MOVE_TIMEOUT_MS = 10000;
const PLAYS = /^(bet|pass|hit|stay|double|split|surrender|insure|decline)$/;
const { url: ADDRESS } = $("#shared").dataset;

let version = Number($("#shared").dataset.version);
// The table that is still to be shown. A later one takes its place.
let next;
let isShowing = false;
let sending = false;
// A failed check stays on the mark until its panel is opened.
let alarm;

function arrive(shared) {
  if (shared.dataset.version < version) return;
  version = Number(shared.dataset.version);
  fairness.noteFelt(shared.querySelector("#felt"));
  turn.noteClock(shared);
  next = shared;
  $("#controls").toggleAttribute("data-current", hasSameControls(shared));
  if (!isShowing) showAll();
}

const hasSameControls = (shared) => shared.querySelector("#controls").dataset.key === $("#controls").dataset.key;

async function showAll() {
  isShowing = true;
  while (next) {
    const shared = next;
    next = null;
    await show(shared).catch(reportError);
  }
  isShowing = false;
}

async function show(shared) {
  const [old, felt, said] = [$("#felt"), shared.querySelector("#felt"), $("#said")];
  const ended = Boolean(felt.dataset.winner) && !(old.dataset.winner && old.dataset.round === felt.dataset.round);
  const [hadFocus, wasChecking] = [old.contains(document.activeElement), said === document.activeElement];
  const before = notesOn(old);
  chips.build(felt);
  if (felt.dataset.round !== old.dataset.round && !alarm) drawMark();
  const swapped = swap(felt, { takesFocus: hadFocus });
  if (document.hidden) skip();
  const cards = await swapped;
  if (said && $("#said")) $("#said").value = said.value;
  if (wasChecking) $("#said")?.focus();
  const lostSeat = $("#shared").dataset.seat && !shared.dataset.seat;
  Object.assign($("#shared").dataset, { seat: shared.dataset.seat, step: shared.dataset.step });
  showParts(shared, ended);
  settle(shared);
  if (ended) {
    sound.play(felt.dataset.winner);
    chips.settle(felt);
  }
  const news = [...cards, ...notesOn(felt).filter((note) => !before.includes(note))];
  if (lostSeat) messages.say("You no longer have a seat in this browser.");
  else if (felt.dataset.rules !== old.dataset.rules) messages.say("The host changed the game, so any bets were returned.");
  else if (news.length) messages.announce(news);
}

const notesOn = (felt) => [...felt.querySelectorAll("[data-say], #waiting")].map((note) => `${note.innerText.trim()}.`.replace(/([.?])\.$/, "$1"));

/** Only what has changed, so that a press or a half-typed bet outlasts a neighbour's move. */
function showParts(shared, ended) {
  people.show(shared);
  $("#standing > div").replaceWith(shared.querySelector("#standing > div"));
  $("#count")?.remove();
  $("#tools").prepend(shared.querySelector("#count") ?? "");
  if (hasSameControls(shared)) return $(".pressed")?.classList.remove("pressed");
  const mayMove = !$("dialog[open]") && !$("#said:focus");
  $("#controls").replaceWith(shared.querySelector("#controls"));
  $("#controls").toggleAttribute("data-current", !next || hasSameControls(next));
  guard({ result: ended });
  // Never onto an action: one more Enter would play it.
  if (mayMove) ($("#deal") ?? $("#moves") ?? $("#felt")).focus({ preventScroll: true });
}

function settle(shared) {
  sheet.showFrom($("#felt"));
  betting.restore();
  messages.markOverflow();
  turn.tell(shared);
  check($("#felt"));
}

async function check(felt) {
  const verdict = await fairness.verdictOn(felt);
  if (verdict?.kind === "fail" && !alarm) alarm = verdict;
  const shown = alarm ?? verdict;
  if (felt !== $("#felt") || !shown) return;
  drawMark(shown);
  $("#checked").textContent = sentence(shown);
}

async function send(url, body, accepted) {
  sending = true;
  await sheet.saved();
  const options = { part: "shared", signal: AbortSignal.timeout(MOVE_TIMEOUT_MS) };
  const answer = await messages.whileWaiting(fetchFelt(url, body, "The site can't be reached. Your seat is kept.", options));
  sending = false;
  if (!answer.ok) $("#people").close();
  if (!answer.felt) return messages.showError(answer.error);
  if (answer.ok) accepted?.();
  skip();
  arrive(answer.felt);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  if (sending) return;
  if (button.matches("[data-off]")) return messages.explain(button);
  if (button.id === "hint" && $(".hint")) return closeHint();
  const url = button.getAttribute("formaction") ?? form.getAttribute("action");
  if (button.id === "hint") return send(url);
  button.classList.add("pressed");
  const [move, fields] = [url.split("/").at(-2), fieldsOf(form, button)];
  const bet = move === "bet" ? betIn(fields.get("bet")) : 0;
  const noted = PLAYS.test(move) && fairness.noteMove($("#felt"), Number($("#shared").dataset.seat), move, fields, bet);
  send(url, fields, () => {
    if (noted) noted();
    if (move !== "remove") $("#people").close();
    if (move !== "sit") return;
    history.replaceState(null, "", ADDRESS);
    updates.refresh(); // The request that is waiting is a watcher's.
  });
});

function closeHint() {
  messages.closeHint();
  $("#felt").classList.remove("hinting");
}

document.addEventListener("click", ({ target }) => {
  messages.dismiss();
  if (target.closest("[data-refresh]")) send(ADDRESS);
  if (!target.closest("#fair")) return;
  open($("#fairness"));
  alarm = undefined;
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeHint());
window.addEventListener("resize", messages.markOverflow);

listen();
sheet.listen(() => {
  send(ADDRESS);
  updates.refresh(); // The request that is waiting has a guest's old settings.
});
fairness.noteFelt($("#felt"));
chips.build($("#felt"));
turn.noteClock($("#shared"));
$("#controls").setAttribute("data-current", "");
settle($("#shared"));
updates.follow(ADDRESS, () => version, ({ felt: shared, error }) => {
  if (error) return $(".notice") || messages.showError(error);
  // The same table again would only close a hint, or a message.
  const { version: sent, step } = shared.dataset;
  if (sent > version || step !== (next ?? $("#shared")).dataset.step || $("[data-refresh]")) arrive(shared);
  else if (Number(sent) === version) turn.noteClock(shared);
});
