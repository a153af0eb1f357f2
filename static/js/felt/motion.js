// The speed setting, and animations that follow it.
import { choose, preference } from "../preferences.js";

// What each setting multiplies times by, in the order that the button goes through them.
const SPEEDS = { Normal: 1, Fast: 0.5, Instant: 0, Slow: 1.7 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let speed = Object.hasOwn(SPEEDS, preference("speed")) ? preference("speed") : "Normal";
let skipped = false;

export const isStill = () => skipped || reducedMotion.matches || !SPEEDS[speed];

export function allow() {
  skipped = false;
}

/** Finish what is moving, and move nothing more until `allow`. */
export function skip() {
  skipped = true;
  for (const animation of document.getElementById("felt").getAnimations({ subtree: true })) animation.finish();
}

export async function animate(element, keyframes, duration, options) {
  if (isStill()) return;
  await element.animate(keyframes, { duration: duration * SPEEDS[speed], ...options }).finished;
}

export function showSetting() {
  document.querySelector("#speed b").textContent = speed;
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#speed")) return;
  const names = Object.keys(SPEEDS);
  speed = names[(names.indexOf(speed) + 1) % names.length];
  choose("speed", speed);
  showSetting();
});
