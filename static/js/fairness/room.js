// The check of a room's shoe. This browser notes what it saw and sent. When the shoe ends, it deals
// the site's log again from the seeds, and looks for its notes in that.
import { recall, remember } from "../storage.js";
import { FACE_DOWN, replayShared, rulesOf } from "./replay.js";
import { isSeedOf, jointSeed, newSeed, shuffle, withDiscards } from "./shuffle.js";

// Of all rooms together.
const MOST_SHOES = 6;
const NOTES = "room shoes 1";

const unknown = (code) => ({ kind: "unknown", code });
const fail = (code, more) => ({ kind: "fail", code, ...more });
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** By commitment: the `seed` sent for it, its `rules` and `people`, the `rounds` as last seen, and the moves `sent`. */
function edit(commitment, change) {
  const all = recall(NOTES) ?? [];
  const shoe = all.find((each) => each.commitment === commitment) ?? { commitment, rounds: {}, sent: [] };
  change(shoe);
  remember(NOTES, [shoe, ...all.filter((each) => each !== shoe)].slice(0, MOST_SHOES));
  return shoe;
}

/** Call it with each felt as it came, before its cards begin to move. */
export function noteFelt(felt) {
  const { commitment, round, rules, next } = felt.dataset;
  if (!commitment || !round) return;
  const all = (selector, parent = felt) => [...parent.querySelectorAll(selector)];
  const codes = (part) => all(".slot .card", part).map((card) => card.dataset.code);
  const seats = all(".seat").filter((seat) => seat.querySelector(".slot"));
  const seen = {
    cards: all(".slot").map((slot) => [Number(slot.dataset.place), slot.querySelector(".card").dataset.code]),
    over: "over" in felt.dataset,
    dealer: codes(felt.querySelector(".dealer")),
    seats: seats.map((seat) => [Number(seat.dataset.seat), all("[data-who]", seat).map(codes), Number(seat.dataset.net)]),
  };
  edit(commitment, (shoe) => {
    // Rules can change once a shoe has retired.
    if (!next) shoe.rules ??= rules;
    shoe.people ??= all(".seat:not([data-bot])").length;
    const before = shoe.rounds[round];
    // Each card is kept as it was first shown.
    const cards = new Map([...seen.cards, ...(before?.cards ?? [])].filter(([, card]) => card !== FACE_DOWN));
    shoe.rounds[round] = { ...(before?.over ? before : seen), cards: [...cards] };
  });
}

/** Call it as a move is sent. It adds the seed, and gives the function to call if the move is accepted. */
export function noteMove(felt, seat, move, fields, bet) {
  const { commitment, round, next, rules } = felt.dataset;
  const isBetting = move === "bet" || move === "pass";
  if (isBetting && next) {
    fields.set("commitment", next);
    fields.set("player_seed", edit(next, (shoe) => Object.assign(shoe, { seed: shoe.seed ?? newSeed(), rules })).seed);
  }
  // A bet is for the round after the one on show. On a new shoe, that is the first.
  const sent = isBetting ? { seat, after: next ? "" : round, bet, rules } : { seat, round, move };
  return () => edit(isBetting && next ? next : commitment, (shoe) => shoe.sent.push(sent));
}

/** The verdict on the cards of this felt, as words.js names it. */
export async function verdictOn(felt) {
  const { commitment, proof, next, api, round } = felt.dataset;
  if (!round) return undefined;
  if (api !== undefined) return unknown("api");
  if (!proof) return next ? fail("withheld") : { code: "room-live" };
  return crypto.subtle ? audit(edit(commitment, () => {}), JSON.parse(proof)) : unknown("insecure");
}

export async function audit(notes, { server_seed: secret, player_seed: seed, seeds, log }) {
  if (!(await isSeedOf(secret, notes.commitment))) return fail("wrong-secret");
  if (seed !== (await jointSeed(seeds))) return fail("swapped");
  if (!notes.rules) return unknown("room-unseen");
  const rules = rulesOf({ name: "room", rules: notes.rules });
  const order = await shuffle(secret, seed, rules.decks);
  let start = 0;
  for (const entry of log) {
    if (order.length - start <= rules.cut) return fail("cut");
    const shoe = entry === log.at(-1) ? await withDiscards(secret, seed, rules.decks, start) : order;
    const dealt = replayShared(rules, entry, shoe.slice(start));
    const fault = dealt ? faultIn(entry, dealt, shoe.slice(start), notes.rounds[entry.round]) : fail("play");
    if (fault) return fault;
    start += dealt.drawn;
  }
  if (!Object.keys(notes.rounds).every((id) => log.some(({ round }) => round === id))) return fail("rewritten");
  if (!hasMoves(log, notes.sent)) return fail("dropped-move");
  if (!hasBets(log, notes)) return unknown("dropped-bet");
  // A seed of the site's own, chosen after ours, would let it choose the shoe.
  if (seeds.length > notes.people) return unknown("room-extra-seed");
  return seeds.includes(notes.seed) ? { kind: "pass", code: "pass" } : unknown("room-no-seed");
}

function faultIn(entry, dealt, cards, seen) {
  if (!seen) return null;
  if (seen.cards.some(([place, card]) => cards[place] !== card)) {
    return fail("stacked", { due: seen.cards.map(([place]) => cards[place]), shown: seen.cards.map(([, card]) => card) });
  }
  const agrees = ([seat, hands, net]) => same({ hands, net }, dealt.seats[entry.seats.indexOf(seat)]);
  return !seen.over || (same(seen.dealer, dealt.dealer) && seen.seats.every(agrees)) ? null : fail("play");
}

/** In their order. Another device, or the clock, may have made others between them. */
function hasMoves(log, sent) {
  return log.every(({ round, seats, moves }) => {
    const due = sent.filter((each) => each.round === round);
    for (const [box, move] of moves) if (due[0]?.seat === seats[box] && due[0].move === move) due.shift();
    return !due.length;
  });
}

/** A seat that leaves, or a change of rules, takes a bet back, so a missing one proves nothing. */
function hasBets(log, { sent, rules }) {
  const last = new Map(sent.filter((each) => "after" in each && each.rules === rules).map((each) => [each.after, each]));
  return [...last.values()].every(({ seat, after, bet }) => {
    const entry = log[log.findIndex(({ round }) => round === after) + 1];
    return !entry || (entry.bets[entry.seats.indexOf(seat)] ?? 0) === bet;
  });
}
