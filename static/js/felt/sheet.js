// The sheet of settings. Each change is saved by itself, so it can't undo another tab's.
import * as messages from "./messages.js";
import { open } from "./presses.js";
import { showRamp } from "../pages/settings.js";
import { csrfToken } from "../preferences.js";

const sheet = document.getElementById("settings");
const form = sheet.querySelector("form");
const notice = Object.assign(document.createElement("p"), { className: "notice" });
notice.setAttribute("role", "alert");
// By setting, why its last change wasn't saved.
const errors = new Map();
let saving = Promise.resolve();
let isChanged = false;

/** Resolves once the site has every change. */
export const saved = () => saving;

/** `redraw` is called when the table needs to be drawn for new settings. */
export function listen(redraw) {
  function finish() {
    if (isChanged) saving.then(redraw);
    isChanged = false;
  }
  form.addEventListener("change", ({ target }) => {
    if (target.name) {
      const body = fieldsFor(target);
      saving = saving.then(() => save(body));
      isChanged = true;
    }
    if (sheet.open) return;
    finish();
    const done = `${target.labels[0].firstChild.data.trim()} ${target.checked ? "on" : "off"}`;
    saving.then(() => messages.flash(notice.isConnected ? notice.textContent : done));
  });
  // A refusal that arrives now keeps the sheet open, so that it is read.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    const wasShown = notice.isConnected;
    saving.then(() => (wasShown || !notice.isConnected) && sheet.close());
  });
  sheet.addEventListener("close", () => {
    errors.clear();
    notice.remove();
    finish();
  });
}

function fieldsFor(control) {
  if (!control.matches("#compare, .ramp *")) {
    return new URLSearchParams({ [control.name]: control.type === "checkbox" ? control.checked : control.value });
  }
  const ramp = [...new FormData(form)].filter(([name]) => /^(compare|bet|sit_out)/.test(name));
  return new URLSearchParams(ramp);
}

async function save(body) {
  const headers = { "X-CSRFToken": csrfToken(), "X-Requested-With": "fetch" };
  const answer = await fetch(form.dataset.url, { method: "POST", body, headers, signal: AbortSignal.timeout(10000) })
    .then((response) => response.json())
    .catch(() => ({ error: "The site can't be reached, so that wasn't saved." }));
  const [setting] = body.keys();
  if (answer.error) errors.set(setting, answer.error);
  else errors.delete(setting);
  notice.textContent = [...new Set(errors.values())].join(" ");
  if (!errors.size) return notice.remove();
  form.querySelector("header").after(notice);
  if (answer.error) notice.scrollIntoView({ block: "nearest" });
}

/** Another tab, or a sign-in, may have changed them since this page was drawn. */
export function showFrom(felt) {
  if (sheet.open) return;
  for (const [name, value] of new URLSearchParams(felt.dataset.settings)) {
    const control = form.querySelector(`[name=${name}]:not([type=hidden])`);
    if (control) control[control.type === "checkbox" ? "checked" : "value"] = control.type === "checkbox" ? value === "on" : value;
  }
  showRamp();
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("#open-settings")) return;
  event.preventDefault();
  open(sheet);
});
