// Turn the table that is showing into the next one, a card at a time. The server says where each
// card comes in the dealing order, and what its hand then totals.
import * as chips from "./chips.js";
import * as motion from "./motion.js";
import * as sound from "./sound.js";

const TRAVEL_MS = 260;
const TURN_MS = 160;
const PAUSE_MS = 260;
const GLIDE_MS = 220;
// More cards than this, as for a full table, come faster.
const UNHURRIED_BEATS = 8;
let dealing = false;

const felt = () => document.getElementById("felt");
const slots = (table) => [...table.querySelectorAll(".slot")];
const faceDown = (slot) => slot.querySelector(".card").matches(".back");

export const isDealing = () => dealing;

/** Show `next`. Resolves, once its last card has landed, to what a screen reader should say. */
export async function swap(next, { takesFocus = true } = {}) {
  const old = felt();
  const sameRound = old.dataset.round === next.dataset.round;
  const shown = sameRound ? slots(old) : [];
  const before = new Map(shown.map((slot) => [slot.dataset.place, slot]));
  const beats = plan(next, before);
  dealing = true;
  motion.skip();
  motion.allow(Math.min(1, UNHURRIED_BEATS / beats.length));
  if (!sameRound) await discard(old);
  const held = beats.length ? hold(old, next) : [];
  next.classList.add("dealing");
  for (const spot of next.querySelectorAll("[data-who]")) count(spot);
  glide(() => old.replaceWith(next), shown);
  if (takesFocus) next.focus({ preventScroll: true });

  if (sameRound) await chips.raise(old, next);
  for (const beat of beats) await beat.play();

  for (const [stale, fresh] of held) stale.replaceWith(fresh);
  next.classList.remove("dealing");
  dealing = false;
  return describe(beats);
}

/** The last round's cards go to the discard tray, where there is one. */
function discard(table) {
  const tray = table.querySelector(".tray")?.getBoundingClientRect();
  const sweep = (piece) => {
    const end = offset(tray, piece.getBoundingClientRect());
    return motion.animate(piece, { transform: ["none", end], opacity: [1, 1, 0] }, GLIDE_MS, { fill: "forwards" });
  };
  return tray && Promise.all([...table.querySelectorAll(".piece")].map(sweep));
}

/** Take back what hasn't been seen yet, and list the beats that will show it, in order. */
function plan(next, before) {
  const beats = [];
  for (const slot of slots(next)) {
    const { place, turnedBefore } = slot.dataset;
    const was = before.get(place);
    const spot = slot.closest(".spot");
    const name = slot.querySelector(".card").getAttribute("aria-label");
    const toTurn = turnedBefore && (!was || faceDown(was));
    if (!faceDown(slot) && (toTurn || !was)) cover(slot, next);
    if (toTurn) beats.push({ at: turnedBefore - 0.5, spot, name, play: () => turn(slot) });
    if (was) continue;
    const hand = slot.parentNode;
    slot.remove();
    spot.classList.add("blank");
    const play = async () => {
      await travel(slot, hand);
      if (!toTurn) await turn(slot);
    };
    beats.push({ at: Number(place), spot, name: toTurn ? "" : name, play });
  }
  return beats.sort((a, b) => a.at - b.at);
}

/** Keep the old chips, shoe and buttons until the end: the new ones would tell what is coming. */
function hold(old, next) {
  return [...next.querySelectorAll("[data-hold]")].filter(({ id }) => old.querySelector(`#${id}`)).map((fresh) => {
    const stale = old.querySelector(`#${fresh.id}`).cloneNode(true);
    for (const button of stale.matches(".controls") ? stale.querySelectorAll("button") : []) {
      button.setAttribute("aria-disabled", "true");
    }
    fresh.replaceWith(stale);
    return [stale, fresh];
  });
}

function cover(slot, table) {
  const back = table.querySelector(".deck .card").cloneNode(true);
  back.classList.add("cover");
  slot.querySelector(".card").setAttribute("aria-hidden", "true");
  slot.firstElementChild.append(back);
}

async function travel(slot, hand) {
  glide(() => hand.append(slot));
  if (motion.isStill()) return;
  const piece = slot.firstElementChild;
  const from = felt().querySelector(".deck").getBoundingClientRect();
  const start = `${offset(from, piece.getBoundingClientRect())} rotate(-4deg)`;
  sound.play("card");
  await animate(piece, { transform: [start, "none"] }, TRAVEL_MS, "cubic-bezier(.2,.7,.3,1)");
}

async function turn(slot) {
  const slowly = slot.dataset.turnedBefore;
  const piece = slot.firstElementChild;
  const back = slot.querySelector(".cover");
  const half = (slowly ? TURN_MS * 2 : TURN_MS) / 2;
  const edgeOn = "translateX(50%) scaleX(0)";
  if (back) {
    if (slowly && !motion.isStill()) sound.play("card");
    await animate(piece, { transform: ["none", edgeOn] }, half, "ease-in");
    back.remove();
    slot.querySelector(".card").removeAttribute("aria-hidden");
  }
  count(slot.closest(".spot"));
  if (back) await animate(piece, { transform: [edgeOn, "none"] }, half, "ease-out");
  // The dealer's own draws come slowly enough to follow.
  if (back && slot.closest(".dealer") && felt().querySelector(".player .slot")) {
    await animate(piece, {}, PAUSE_MS);
  }
}

/** The points are those of the last card that is face up. A hand with none yet shows none. */
function count(spot) {
  const last = slots(spot).findLast((slot) => !slot.querySelector(".cover"));
  const points = spot.querySelector(".points b");
  if (last) spot.classList.remove("blank");
  if (points) points.textContent = last?.dataset.total ?? 0;
}

/** Make a change, and let the cards and labels that it moves slide to their new places. */
function glide(change, cards = slots(felt())) {
  const key = (element) => element.parentNode.dataset.place ?? element.parentNode.dataset.who;
  const labels = (table) => (cards.length ? [...table.querySelectorAll(".labels")] : []);
  const movers = [...cards.map((slot) => slot.firstElementChild), ...labels(felt())];
  const from = new Map(movers.map((element) => [key(element), element.getBoundingClientRect()]));
  change();
  if (motion.isStill()) return;
  for (const element of felt().querySelectorAll(".piece, .labels")) {
    const [a, b] = [from.get(key(element)), element.getBoundingClientRect()];
    if (!a || Math.hypot(a.x - b.x, a.y - b.y) < 1) continue;
    const start = element.matches(".piece") ? offset(a, b) : `translateX(${a.x - b.x}px)`;
    animate(element, { transform: [start, "none"] }, GLIDE_MS, "ease-out");
  }
}

function offset(from, to) {
  return `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
}

function animate(element, keyframes, duration, easing) {
  return motion.animate(element, keyframes, duration, { easing });
}

/** For example: "Dealer: King of hearts, Face-down card. Total 10." */
function describe(beats) {
  return [...new Set(beats.map((beat) => beat.spot))].map((spot) => {
    const names = beats.filter((beat) => beat.spot === spot && beat.name).map((beat) => beat.name);
    const total = spot.closest(".no-points") ? "" : ` Total ${spot.querySelector(".points b").textContent}.`;
    return `${spot.dataset.who}: ${names.join(", ")}.${total}`;
  });
}
