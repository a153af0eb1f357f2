// The table's script. The server holds every rule: this sends forms and shows what comes back.
import { announce } from "./announce.js";
import "./betting.js";
import { skipAnimation, isDealing, swap } from "./dealing.js";
import * as fairness from "./fairness.js";
import { listen, ignoreTapsBriefly } from "./presses.js";
import * as sound from "./sound.js";

const TIMEOUT_MS = 10000;
const $ = (selector) => document.querySelector(selector);
let sending = false;

/** One round trip. The answer is the table as it now stands, or an error in JSON. */
async function send(url, body, done = show) {
  sending = true;
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body,
      headers: { Accept: "text/html", "X-Requested-With": "fetch", "X-CSRFToken": token },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const text = await response.text();
    const next = new DOMParser().parseFromString(text, "text/html").getElementById("felt");
    if (next) done(next);
    else showError(JSON.parse(text).error);
  } catch {
    showError("The site can't be reached. Your round is safe.");
  } finally {
    sending = false;
  }
}

async function show(next) {
  const focused = document.activeElement.id;
  next.querySelector("dialog")?.removeAttribute("open");
  // The old dialog would take the announcer away with it.
  $("#announcer").textContent = "";
  $("main").append($("#announcer"));
  const dealt = swap(next);
  sound.showSetting();
  $("#moves").focus();
  const said = await dealt;
  if (next.dataset.tally) $("#tally").textContent = next.dataset.tally;
  if (next.dataset.winner && said.length) sound.play(next.dataset.winner);
  if (said.length) ignoreTapsBriefly(next.querySelectorAll(".controls :enabled, #deal"));
  restoreFocus(focused);
  announce([...said, ...[...next.querySelectorAll("[data-say]")].map((note) => note.innerText)]);
}

function showSwitch(next) {
  const { value, ariaChecked } = next.querySelector("#coach");
  Object.assign($("#coach"), { value, ariaChecked, className: "" });
}

/** Open the dialog, or else put the focus where the player left it, or on the actions. */
function restoreFocus(focused) {
  fairness.note($("#felt"));
  if ($("dialog")) {
    $("dialog").showModal();
    if (focused === "bet" || $("dialog .notice")) $("#bet")?.select();
    return;
  }
  // Never onto an action that the player wasn't on: one more Enter would play it.
  const kept = ["hit", "stay", "hint", "coach", "sound"].includes(focused) && $(`#${focused}:enabled`);
  (kept || $("#moves")).focus();
}

function showError(message) {
  $(".notice")?.remove();
  $(".pressed")?.classList.remove("pressed");
  const notice = $("#trouble").content.firstElementChild.cloneNode(true);
  notice.firstElementChild.textContent = message;
  if ($("dialog[open]")) $("#next").after(notice);
  else $("#felt").append(notice);
  notice.querySelector("button").focus();
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (sending || isDealing()) return skipAnimation();
  const { target: form, submitter: button } = event;
  const url = button.getAttribute("formaction") ?? form.getAttribute("action");
  if (button.id === "hint" && $(".hint")) return $(".hint").remove();
  button.classList.add("pressed");
  if (url.endsWith("/deal/")) fairness.saveCommitment();
  const fields = new URLSearchParams(new FormData(form, button));
  // The page's own token may be older than the cookie's, as after an admin login.
  fields.delete("csrfmiddlewaretoken");
  // Between rounds, a new felt would wipe the bet and the seed that the player has typed.
  const switchOnly = button.id === "coach" && $("dialog");
  send(url, form.method === "post" ? fields : undefined, switchOnly ? showSwitch : show);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-refresh]") && !sending) send($("#felt").dataset.url);
});

document.addEventListener("close", () => $("#resume")?.focus(), true);

// A page that comes back from the browser's history may be behind the game.
window.addEventListener("pageshow", ({ persisted }) => persisted && send($("#felt").dataset.url));

listen();
sound.showSetting();
$("dialog")?.removeAttribute("open");
restoreFocus();
