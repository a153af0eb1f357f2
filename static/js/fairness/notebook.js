// What this browser sent and saw, shoe by shoe, for audit.js. All tabs write in it, and they only
// add, so a stale tab can't spoil a note. A shoe is filed under the fingerprint shown before it.
import { recall, remember } from "../storage.js";

// Notes are kept for about this many rounds. A shoe with betting counts as SHOE_ROUNDS.
const KEPT_ROUNDS = 2000;
const SHOE_ROUNDS = 50;
const RANKS = { ace: "A", two: "2", three: "3", four: "4", five: "5", six: "6", seven: "7", eight: "8", nine: "9", ten: "0", jack: "J", queen: "Q", king: "K" };

// The address says which table this is, so the site can't.
export const TABLE = location.pathname.split("/")[2] || "classic";
const hasBetting = (table) => !["classic", "simple"].includes(table);
const index = () => recall("shoes") ?? [];

export const read = (commitment) => recall(`shoe ${commitment}`);
export const nextCommitment = (felt) => felt.querySelector("#commitment")?.textContent;
/** This table's commitments, the oldest first. */
export const commitments = () => index().flatMap(([commitment, table]) => (table === TABLE ? [commitment] : []));

/** An honest site's rounds are each in one shoe. */
export function shoesWithRound(round) {
  const shoes = index().map(([commitment]) => read(commitment));
  return shoes.filter((shoe) => shoe?.views.some((view) => view.round === round));
}

export function update(commitment, edit) {
  const shoe = read(commitment);
  if (!shoe) return;
  edit(shoe);
  remember(`shoe ${commitment}`, shoe);
}

/** Call it as a move is sent. Gives the function that records the answer. */
export function recordMove(felt, move, fields) {
  const promised = move === "deal" && nextCommitment(felt);
  const commitment = promised || felt.dataset.commitment;
  const sent = { id: Math.random(), step: Number(felt.dataset.step), move };
  const apiAnnounced = promised && felt.querySelector("#api-next");
  if (move === "deal") sent.bet = Number(fields.get("bet")?.replace(",", "."));
  if (promised) {
    sent.start = { seed: fields.get("player_seed"), printed: printed(felt), chips: chips(felt) };
    startNotes(commitment);
  }
  update(commitment, (shoe) => shoe.moves.push(sent));

  return (next, accepted) => {
    if (apiAnnounced && accepted && !next.dataset.commitment) dropNotes([commitment]);
    update(commitment, (shoe) => {
      Object.assign(shoe.moves.find(({ id }) => id === sent.id) ?? {}, { accepted });
      const seedless = next.dataset.round && !next.dataset.commitment && !next.querySelector("#api-next");
      if (seedless && next.dataset.round !== felt.dataset.round) shoe.fault ??= "swapped";
      if (!accepted) return;
      if (next.dataset.commitment !== commitment) shoe.fault ??= "swapped";
      else if (Number(next.dataset.step) !== sent.step + 1) shoe.fault ??= "jumped";
      else if (move === "new-shoe" && !next.dataset.secret) shoe.fault ??= "withheld";
      addView(shoe, next);
    });
  };
}

/** A change of house rules finishes the shoe, and is sent from another page. */
export function recordRulesChange(step) {
  update(commitments().at(-1), (shoe) => shoe.moves.push({ step, move: "new-shoe" }));
}

/** Call it with every table that is shown, whatever brought it. */
export function recordView(felt) {
  const { commitment } = felt.dataset;
  if (commitment) startNotes(commitment);
  update(commitment, (shoe) => addView(shoe, felt));
}

function addView(shoe, felt) {
  const { step, round, secret, seed, winner } = felt.dataset;
  const finished = nextCommitment(felt) || (winner && !hasBetting(TABLE));
  if (finished && !secret) shoe.fault ??= "withheld";
  const terms = shoe.moves.findLast(({ start, accepted }) => start && accepted)?.start.printed;
  if (!secret && terms && terms !== printed(felt)) shoe.fault ??= "reprinted";
  shoe.secret ||= secret;
  shoe.claimedSeed ??= seed;
  const bet = Number(felt.querySelector(".stake")?.dataset.amount);
  const view = { step: Number(step), round, bet, revealed: Boolean(secret), shown: shown(felt) };
  if (!shoe.views.some((seen) => JSON.stringify(seen) === JSON.stringify(view))) shoe.views.push(view);
}

/** The Custom table's rules, in the words on its felt. */
function printed(felt) {
  const lines = [...felt.querySelectorAll(".print > :not(.tagline, .source)")];
  return TABLE === "custom" ? lines.map((line) => line.textContent).join(" ") : "";
}

/** The table as replay.js describes it. It is read from the cards' pictures, and where they lie. */
function shown(felt) {
  const hands = [...felt.querySelectorAll(".dealer, .player .spot")].map((spot) => {
    const cards = [...spot.querySelectorAll(".card")].map(code).join(" ");
    return spot.matches("[aria-current]") ? `${cards} *` : cards;
  });
  const offered = [...felt.querySelectorAll("#moves [formaction]:not([data-off])")].map(({ id }) => id);
  return [...hands, offered.join(" "), felt.dataset.winner, chips(felt)].join("|");
}

function code(card) {
  const rank = card.querySelector(".rank")?.getAttribute("href").split("#")[1];
  return rank ? RANKS[rank] + card.classList[1][0].toUpperCase() : "?";
}

function chips(felt) {
  return felt.querySelector("#bank b")?.textContent;
}

function startNotes(commitment) {
  if (read(commitment)) return;
  const previous = commitments().at(-1);
  remember(`shoe ${commitment}`, { commitment, table: TABLE, previous, moves: [], views: [] });
  const shoes = [...index(), [commitment, TABLE]];
  remember("shoes", shoes);
  let rounds = 0;
  const tooOld = shoes.reverse().filter(([, table]) => (rounds += hasBetting(table) ? SHOE_ROUNDS : 1) > KEPT_ROUNDS);
  dropNotes(tooOld.map(([old]) => old));
}

function dropNotes(dropped) {
  for (const commitment of dropped) remember(`shoe ${commitment}`, null);
  if (dropped.length) remember("shoes", index().filter(([commitment]) => !dropped.includes(commitment)));
}
