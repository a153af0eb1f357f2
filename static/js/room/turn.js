// The clock, and telling a player that it is their turn.
import * as sound from "../felt/sound.js";

const SHORT_SECONDS = 5;
const TITLE = document.title;
let ends;
let wasOwn = false;

/** Call it with each table as it arrives, since its cards take a while to land. */
export function noteClock(shared) {
  ends = performance.now() + 1000 * shared.querySelector("#clock")?.dataset.left;
}

/** Call it once the table's cards have landed. */
export function tell(shared) {
  const isOwn = "ownTurn" in shared.dataset;
  document.title = isOwn ? `● Your turn · ${TITLE}` : TITLE;
  if (isOwn && !wasOwn) sound.play("turn");
  wasOwn = isOwn;
  tick();
}

function tick() {
  const clock = document.getElementById("clock");
  if (!clock || !ends) return;
  const left = Math.max(Math.ceil((ends - performance.now()) / 1000), 0);
  clock.textContent = `${left} s`;
  clock.classList.toggle("short", left <= SHORT_SECONDS);
}

setInterval(tick, 250);
