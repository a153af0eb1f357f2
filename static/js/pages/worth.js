// What counting is worth, worked out again with each edit.
import "./house-rules.js";
import { fetchPatiently } from "../requests.js";

const $ = (selector) => document.querySelector(selector);
const form = $("#plan");
let sending = false;
let shown;

/** One request at a time. If the form has changed meanwhile, another follows. */
async function update() {
  const fields = new URLSearchParams(new FormData(form));
  if (sending || String(fields) === shown) return;
  sending = true;
  $("#worth").classList.add("outdated");
  const headers = { Accept: "text/html", "X-Requested-With": "fetch" };
  const html = await fetchPatiently(`?${fields}`, { headers }).then((answer) => answer.text()).catch(() => "");
  if (html && !html.startsWith("{")) $("#worth").innerHTML = html;
  else showError(html ? JSON.parse(html).error : "The site can't be reached.");
  $("#worth").classList.remove("outdated");
  $("#announcer").textContent = $("#glance").textContent = gist();
  history.replaceState(null, "", `?${fields}`);
  keepBetsInLinks();
  [sending, shown] = [false, String(fields)];
  update();
}

function gist() {
  return [...$("#worth").querySelectorAll("[data-say]")].map((part) => part.textContent).join(". ");
}

function showError(textContent) {
  const error = Object.assign(document.createElement("p"), { className: "error", textContent });
  error.dataset.say = "";
  $("#worth").replaceChildren(error);
}

function keepBetsInLinks() {
  for (const link of form.querySelectorAll("nav a")) {
    const url = new URL(link.href);
    for (const { name, value } of form.querySelectorAll("input")) url.searchParams.set(name, value);
    link.href = url;
  }
}

$("#glance").textContent = gist();
form.addEventListener("input", ({ target }) => target.matches("input") && update());
// After house-rules.js has made the rules agree.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("select")) return;
  form.querySelector("[aria-current]")?.removeAttribute("aria-current");
  update();
});
form.addEventListener("submit", (event) => event.preventDefault());
