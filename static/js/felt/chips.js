// Bets as stacks of chips on the felt, and their trips between the player and the dealer.
import { animate, isStill } from "./motion.js";
import * as sound from "./sound.js";

const VALUES = [100, 25, 5, 1];
const TALLEST = 5;
// Only the player's own chips travel.
const OWN_STAKES = ".stake:not(.next, .others *)";
const $ = (selector) => document.querySelector(selector);
const element = (className, tag = "span") => Object.assign(document.createElement(tag), { className });

function stack(amount, className = "stack") {
  const pile = element(className);
  let left = Math.ceil(amount);
  for (const value of VALUES) {
    for (; left >= value && pile.childElementCount < TALLEST; left -= value) {
      const chip = element(`chip chip-${value}`);
      chip.style.setProperty("--nth", pile.childElementCount);
      pile.append(chip);
    }
  }
  return pile;
}

/** Stack each hand's bet. A doubled bet is two stacks. */
export function build(felt) {
  const stakes = [...felt.querySelectorAll(".stake")];
  for (const stake of stakes) {
    const amount = Number(stake.dataset.amount);
    const bet = Math.min(amount, stake.closest("[data-bet]").dataset.bet);
    stake.firstElementChild.replaceWith(stack(bet), stack(amount - bet, "stack more"));
  }
}

/** Show the bet that the next deal will place, in the player's first circle. */
export function showNext(amount) {
  $(".stake.next")?.remove();
  const stake = element("stake next", "p");
  stake.setAttribute("aria-hidden", "true");
  const label = $("#felt").dataset.winner ? `Next ${amount}` : amount;
  stake.append(stack(amount), Object.assign(element("amount"), { textContent: amount ? label : "" }));
  ($(".own .circle") ?? $(".circle")).append(stake);
}

/** Slide in the chips that a double or a split has added since `old`. */
export function raise(old, felt) {
  const [before, now] = [old, felt].map((table) => [...table.querySelectorAll(OWN_STAKES)]);
  const active = Math.max(before.findIndex((stake) => stake.closest("[aria-current]")), 0);
  if (!before.length || !now.length) return;
  const split = now.length > before.length;
  if (!split && now[active]?.dataset.amount === before[active]?.dataset.amount) return;
  const added = split ? now[active + 1].querySelector(".stack") : now[active].querySelector(".more");
  sound.play("chip");
  return animate(added, { transform: [towards(added, $("#bank")), "none"] }, 260, { easing: "ease-out" });
}

/** Pay each winning hand, then sweep every stack away. Play needn't wait for it. */
export async function settle(felt) {
  const stakes = [...felt.querySelectorAll(`${OWN_STAKES}[data-net]`)];
  if (!stakes.length || isStill()) return;
  const next = $(".stake.next");
  const show = (visibility) => stakes.forEach((stake) => (stake.style.visibility = visibility));
  show("visible");
  next?.setAttribute("hidden", "");
  await Promise.all(stakes.map(pay));
  await Promise.all(stakes.map((stake) => sweep(stake, stake.dataset.net < 0 ? $(".dealer") : $("#bank"))));
  show("");
  next?.removeAttribute("hidden");
  if (next) animate(next, { transform: [towards(next, $("#bank")), "none"], opacity: [0, 1] }, 220);
}

async function pay(stake) {
  if (stake.dataset.net > 0) {
    const winnings = stack(stake.dataset.net, "stack paid");
    stake.append(winnings);
    await animate(winnings, { transform: [towards(winnings, $(".dealer")), "none"] }, 380, { easing: "ease-out" });
  }
  await animate(stake, {}, 450);
}

function sweep(stake, to) {
  return animate(stake, { transform: ["none", towards(stake, to)], opacity: [1, 1, 0] }, 380, { easing: "ease-in", fill: "forwards" });
}

function towards(from, to) {
  const [a, b] = [from, to].map((each) => each.getBoundingClientRect());
  return `translate(${b.x + b.width / 2 - a.x - a.width / 2}px, ${b.y + b.height / 2 - a.y - a.height / 2}px)`;
}
