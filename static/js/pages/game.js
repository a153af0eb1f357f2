// For every page that names a game. Picking one is a move that the shuffle's check must know of,
// and changing the game, or the tab, keeps what has been typed.
import { notePick, notesAt, noteTable } from "../fairness/notebook.js";
import { readTable } from "../fairness/table.js";
import { fetchFelt } from "../requests.js";
import { recall, remember } from "../storage.js";

const typed = new Map();

function withTyped(address, isWanted = () => true) {
  const url = new URL(address, location.href);
  for (const [name, value] of typed) if (isWanted(name)) url.searchParams.set(name, value);
  return url;
}

/** The picker, the button that picks this page's game, and signing in all lead back to the page as it is. */
function leadBack(element, attribute) {
  const [url, here] = [new URL(element[attribute]), withTyped(location.href)];
  if (!url.searchParams.has("next")) return;
  url.searchParams.set("next", here.pathname + here.search);
  element[attribute] = url;
}

/** Each of Strategy's tabs comes back as it was left, whatever the game is by then. */
export function keepTab() {
  const tabs = document.querySelector(".pills");
  const left = withTyped(location.href).searchParams;
  for (const name of ["table", "cell", ...new URLSearchParams(tabs.dataset.rules).keys()]) left.delete(name);
  remember(`tab ${tabs.querySelector("[aria-current]").dataset.form}`, [...left], "sessionStorage");
}

function changeTab(link) {
  keepTab();
  const url = new URL(link.href);
  for (const [name, value] of recall(`tab ${link.dataset.form}`, "sessionStorage") ?? []) url.searchParams.set(name, value);
  link.href = url;
}

for (const kind of ["input", "change"]) {
  document.addEventListener(kind, ({ target }) => {
    const fields = target.closest("[data-kept]")?.querySelectorAll("input:not([type=hidden]), select") ?? [];
    for (const { name, value } of fields) typed.set(name, value);
  });
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (link?.matches(".game-name, .bar a")) leadBack(link, "href");
  if (link?.matches(".pills a")) changeTab(link);
  // A link to a comparison has its own rules to compare with.
  if (link?.matches("[data-keeps]")) link.href = withTyped(link.href, (name) => !(link.hash && name.startsWith("vs-")));
});

document.addEventListener("submit", ({ target: form, submitter }) => {
  if (form.matches(".looking")) leadBack(form, "action");
  if ([form, submitter].some((part) => part?.matches("[data-picks]"))) notePick(new FormData(form));
  if (!form.matches("[data-kept]")) return;
  // One form's answer keeps what was typed in the page's other form.
  for (const [name, value] of typed) {
    const field = form.elements[name] ?? form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name }));
    if (field.type === "hidden") field.value = value;
  }
});

// The check needs the table that the last pick led to, before there can be another.
if (notesAt("custom").at(-1)?.move === "rules") {
  fetchFelt("/table/custom/").then(({ felt }) => felt && noteTable({ ...readTable(felt), name: "custom" }));
}
