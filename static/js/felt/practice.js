// The felt of a lesson, the drill, the test and the daily hands. As at a table, the server holds every rule.
import * as chips from "./chips.js";
import * as countdown from "./countdown.js";
import { isDealing, swap } from "./dealing.js";
import * as messages from "./messages.js";
import { guard, listen } from "./presses.js";
import { fetchFelt, fieldsOf } from "../requests.js";
import "../zone.js";

const UNREACHABLE = "The site can't be reached. Your progress is safe.";
const $ = (selector) => document.querySelector(selector);
let sending = false;
// Once this page has shown an account's progress, it says so, and is told if the login has ended.
const headers = {};
const noteLogin = () => /(^|; )signed_in=yes/.test(document.cookie) && (headers["X-Signed-In"] = "yes");

async function send(url, body) {
  sending = true;
  const answer = await messages.whileWaiting(fetchFelt(url, body, UNREACHABLE, { headers }));
  noteLogin();
  // In this page's place, so that Back doesn't lead to a lesson or a test that has ended.
  if (answer.moved) return location.replace(answer.moved);
  sending = false;
  if (answer.felt) show(answer.felt);
  else messages.showError(answer.error);
}

/** A lesson's cards are dealt. A question's are there at once. */
async function show(next) {
  const ended = next.dataset.winner && !$("#felt").dataset.winner;
  chips.build(next);
  messages.hush();
  const dealt = "dealt" in next.dataset ? await swap(next) : $("#felt").replaceWith(next);
  history.replaceState(null, "", next.dataset.url);
  settle();
  if (ended) chips.settle(next);
  guard({ result: Boolean($("#onward")) });
  const notes = [...next.querySelectorAll("[data-say]")].map(spoken);
  if (dealt) messages.announce([...(next.matches(".no-totals") ? hands() : dealt), ...notes]);
  else messages.announce($("#onward") ? notes : [...notes, ...hands()]);
  countdown.begin();
}

/** Never onto an answer: one more Enter would choose it. */
function settle() {
  messages.markOverflow();
  $(".again")?.scrollIntoView({ block: "nearest" });
  ($("#onward") ?? $("#moves")).focus({ preventScroll: true });
}

/** With any pictured card as its name. */
function spoken(note) {
  const copy = note.cloneNode(true);
  for (const card of copy.querySelectorAll(".card")) card.replaceWith(card.getAttribute("aria-label"));
  for (const heading of copy.querySelectorAll("h2")) heading.append(". ");
  return copy.textContent.replace(/[✓✗]/g, "").trim().replace(/[^.?”]$/, "$&.");
}

function hands() {
  if ($(".discards")) return [$(".discards").getAttribute("aria-label")];
  return [...document.querySelectorAll("[data-who]")].map((spot) => {
    const cards = [...spot.querySelectorAll(".card:not(.back)")].map((card) => card.getAttribute("aria-label"));
    const total = $(".no-totals") || cards.length < 2 ? "" : ` Total ${spot.querySelector(".points b").textContent}.`;
    return `${spot.dataset.who}: ${cards.join(", ")}.${total}`;
  });
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  if (sending || isDealing()) return;
  if (button.matches("[data-off]")) return messages.explain(button);
  if ($("#following")) return show($("#following").content.firstElementChild);
  button.classList.add("pressed");
  const fields = fieldsOf(form, button);
  const url = button.getAttribute("formaction") ?? form.getAttribute("action");
  if (form.method === "post") send(url, fields);
  else send(Object.assign(new URL(url, location.href), { search: fields }));
});

document.addEventListener("click", ({ target }) => {
  messages.dismiss();
  if (target.closest("[data-refresh]") && !sending) send($("#felt").dataset.url);
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && messages.dismiss());
window.addEventListener("resize", messages.markOverflow);
// A page that comes back from the browser's history may be behind.
window.addEventListener("pageshow", ({ persisted }) => persisted && send($("#felt").dataset.url));

noteLogin();
listen();
chips.build($("#felt"));
settle();
guard();
countdown.begin();
