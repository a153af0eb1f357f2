// The speed setting, and animations that follow it.
import { choose, preference } from "../preferences.js";

// What each setting multiplies times by.
const SPEEDS = { Normal: 1, Fast: 0.5, Instant: 0, Slow: 1.7 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let speed = Object.hasOwn(SPEEDS, preference("speed")) ? preference("speed") : "Normal";
let skipped = false;
let hurry = 1;

export const isStill = () => skipped || reducedMotion.matches || !SPEEDS[speed];

/** `scale` multiplies times until the next call. */
export function allow(scale) {
  [skipped, hurry] = [false, scale];
}

/** Finish what is moving, and move nothing more until `allow`. */
export function skip() {
  skipped = true;
  for (const animation of document.getElementById("felt").getAnimations({ subtree: true })) animation.finish();
}

export async function animate(element, keyframes, duration, options) {
  if (isStill()) return;
  await element.animate(keyframes, { duration: duration * hurry * SPEEDS[speed], ...options }).finished;
}

const control = document.getElementById("speed");
if (control) control.value = speed;
control?.addEventListener("change", () => choose("speed", (speed = control.value)));
