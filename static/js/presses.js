// Keys and clicks, and the guards that stop one from playing a card the player hasn't seen.
import { skipAnimation, isDealing } from "./dealing.js";

// The same key again within this time is a bounce, and a click this soon is a double tap.
const BOUNCE_MS = 300;
// Enter both lands the cards and deals, so someone who keeps pressing it must pause to see the result.
const ENTER_BOUNCE_MS = 450;
const $ = (selector) => document.querySelector(selector);
let lastKey = { key: "", at: -Infinity };

export function listen() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick, true);
}

function onKey(event) {
  const { target, timeStamp } = event;
  const key = event.key === "Enter" || event.key === " " ? event.key : event.key.toUpperCase();
  const activates = key === "Enter" || key === " ";
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input") && key !== "Enter") return;
  if (key === "ESCAPE") $(".hint")?.remove();
  const keyed = document.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  const shortcut = [...keyed].find((control) => control.checkVisibility());
  if (!activates && !keyed.length) return;

  const bounce = key === "Enter" ? ENTER_BOUNCE_MS : BOUNCE_MS;
  const bounced = event.repeat || (key === lastKey.key && timeStamp - lastKey.at < bounce);
  lastKey = { key, at: timeStamp };
  if (activates && target.matches("a, [type=button]") && !event.repeat) return;
  if (isDealing() || bounced) {
    event.preventDefault();
    if (!event.repeat) skipAnimation();
  } else if (shortcut && !(activates && target.matches("button"))) {
    event.preventDefault();
    shortcut.click();
  }
}

function onClick(event) {
  const { target, detail } = event;
  const submits = target.closest("button")?.type === "submit";
  if (submits && (detail > 1 || (detail && target.closest("[aria-disabled]")))) {
    event.preventDefault();
  }
  if (isDealing()) {
    if (submits) event.preventDefault();
    skipAnimation();
  } else if (detail === 1 && target.matches("dialog")) {
    clickThroughBackdrop(event);
  }
}

/** A modal dialog blocks the page, but a click on a link or switch that shows should still work. */
function clickThroughBackdrop({ clientX: x, clientY: y, target: dialog }) {
  const hit = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left < x && x < right && top < y && y < bottom;
  };
  if (!hit(dialog)) [...document.querySelectorAll(".bar a, .tools :is(a, button)")].find(hit)?.click();
}

/** Ignore the pointer for a moment, as a double tap's second half would land on a new table. */
export function ignoreTapsBriefly(buttons) {
  for (const button of buttons) button.ariaDisabled = "true";
  setTimeout(() => buttons.forEach((button) => (button.ariaDisabled = null)), BOUNCE_MS);
}
