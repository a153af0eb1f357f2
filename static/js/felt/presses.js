// Keys and clicks, and the guards that stop one from acting on a table the player hasn't seen.
import { isDealing } from "./dealing.js";
import { skip } from "./motion.js";

// The same key again within this time is a bounce, and a click this soon is a double tap.
const BOUNCE_MS = 300;
// Enter both lands the cards and deals, so it needs a longer pause. So does a result.
const RESULT_MS = 450;
const $ = (selector) => document.querySelector(selector);
let lastKey = { key: "", at: -Infinity };
let resultUntil = 0;

// In a room, a neighbour's cards hold up no control that is still current.
const isHeld = () => isDealing() && !$("#controls[data-current]");

export function listen() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick, true);
  document.addEventListener("auxclick", (event) => event.button === 1 && clickThroughBackdrop(event));
}

/** A letter of another alphabet stands for the Latin one on the same key. */
function keyOf({ key, code }) {
  if (/^[^\p{Script=Latin}\P{Letter}]$/u.test(key)) return code.replace("Key", "");
  return key.length === 1 ? key.toUpperCase() : key;
}

function onKey(event) {
  const { target, timeStamp } = event;
  const key = keyOf(event);
  const activates = key === "Enter" || key === " ";
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("select, input:not([type=checkbox])") && !(key === "Enter" && target.id === "bet")) return;
  const keyed = ($("dialog[open]:not(#between)") ?? document).querySelectorAll(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  const shortcut = [...keyed].find((control) => control.getClientRects().length || control.closest("#settings"));
  if (!activates && !keyed.length) return isHeld() && skip();

  const bounce = key === "Enter" ? RESULT_MS : BOUNCE_MS;
  const bounced = event.repeat || (key === lastKey.key && timeStamp - lastKey.at < bounce);
  const early = activates && performance.now() < resultUntil;
  lastKey = { key, at: timeStamp };
  if (activates && target.matches("a, summary, [type=button], #settings *, #people *") && !event.repeat && !early) return;
  if (isHeld() || bounced || early) {
    event.preventDefault();
    if (isHeld() && !event.repeat) skip();
  } else if (shortcut && !(activates && target.matches("button"))) {
    event.preventDefault();
    shortcut.click();
  }
}

function onClick(event) {
  const { target, detail } = event;
  const submits = target.closest("button")?.type === "submit";
  const early = isHeld() ? submits || target.closest(".controls") : detail && target.closest("[data-early]");
  if (isHeld()) skip();
  if (early || (submits && detail > 1)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (target.matches("dialog:not(#between)")) {
    if (!isOver(target, event)) target.close();
  } else {
    clickThroughBackdrop(event);
  }
}

function isOver(element, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left < x && x < right && top < y && y < bottom;
}

/** The dialog between rounds is modal, but a link or a button that shows behind it should answer. */
function clickThroughBackdrop(event) {
  const { target, ctrlKey, metaKey, shiftKey, button } = event;
  if (target.id !== "between" || isOver(target, event)) return;
  const behind = [...document.querySelectorAll(":is(.bar, .strip, .tools) :is(a, button), .controls [data-off]")].find((control) => isOver(control, event));
  if (behind) event.stopPropagation(); // Or this click would dismiss the message that the other brings.
  if (behind?.href && (ctrlKey || metaKey || shiftKey || button)) window.open(behind.href, "_blank", "noopener");
  else if (!button) behind?.click();
}

/** A double tap's second half would land in the dialog, or close it. */
export function open(dialog) {
  dialog.showModal();
  dialog.setAttribute("data-early", "");
  setTimeout(() => dialog.removeAttribute("data-early"), BOUNCE_MS);
}

/** Ignore the pointer for a moment, as a double tap's second half would land on something new. */
export function guard({ result = false } = {}) {
  const controls = document.querySelectorAll(":is(.controls, #between) :is(a, button, label):not([data-off])");
  const time = result ? RESULT_MS : BOUNCE_MS;
  if (result) resultUntil = performance.now() + time;
  for (const control of controls) {
    control.setAttribute("data-early", "");
    if (control.matches("button, a")) control.setAttribute("aria-disabled", "true");
    setTimeout(() => ["data-early", "aria-disabled"].forEach((name) => control.removeAttribute(name)), time);
  }
}
