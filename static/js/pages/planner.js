// The planner, worked out again with each edit.
import { keepTab } from "./game.js";
import "./print.js";
import { fetchPatiently } from "../requests.js";

const $ = (selector) => document.querySelector(selector);
const form = $("#plan");
const typed = () => String(new URLSearchParams(new FormData(form)));
const bets = [...form.querySelectorAll(".ramp input")];
const betsNow = () => bets.map((bet) => bet.value);
// They come back when a spread is cleared.
let ownBets = betsNow();
let sending = false;
let shown = typed();

/** One request at a time. If the form has changed meanwhile, another follows. */
async function update() {
  const sent = typed();
  if (sending || sent === shown) return;
  sending = true;
  for (const part of [$("#glance"), $("#details")]) part.classList.add("outdated");
  const headers = { Accept: "text/html", "X-Requested-With": "fetch" };
  const text = await fetchPatiently(`${form.action}?${sent}`, { headers }).then((answer) => answer.text()).catch(() => "");
  [sending, shown] = [false, null];
  if (typed() !== sent) return update();
  const page = new DOMParser().parseFromString(text, "text/html");
  if (page.querySelector("#plan")) show(page);
  else showError(text.startsWith("{") ? JSON.parse(text).error : "The site can't be reached.");
  $("#glance").classList.remove("outdated");
  $("#announcer").textContent = [...$("#glance").querySelectorAll("[data-say]")].map((part) => part.textContent).join(". ");
  history.replaceState(null, "", `${form.action}?${typed()}`);
  keepTab();
}

/** After an error, the last details stay, faded, so that the page doesn't jump. */
function show(page) {
  const isAnswer = page.querySelector("#win");
  for (const part of ["#game", "#glance", ...(isAnswer ? ["#practice", "#details"] : [])]) $(part).replaceWith(page.querySelector(part));
  document.title = page.title;
  for (const field of form.querySelectorAll("input")) {
    if (page.forms.plan[field.name].hasAttribute("aria-invalid")) field.setAttribute("aria-invalid", "true");
    else field.removeAttribute("aria-invalid");
  }
  if (isAnswer && form.spread.value.trim()) {
    for (const bet of bets) bet.value = page.forms.plan[bet.name].value;
  }
  shown = typed();
}

function showError(textContent) {
  const error = Object.assign(document.createElement("p"), { className: "error", textContent });
  error.dataset.say = "";
  $("#glance").replaceChildren(error);
}

form.addEventListener("input", ({ target }) => {
  if (bets.includes(target)) [form.spread.value, ownBets] = ["", betsNow()];
  if (target === form.spread && !target.value.trim()) bets.forEach((bet, n) => (bet.value = ownBets[n]));
  update();
});
form.addEventListener("submit", (event) => {
  if (event.submitter?.matches("[data-picks]")) return keepTab();
  event.preventDefault();
  update();
});
