// What this browser sent and saw, shoe by shoe, for audit.js. All tabs write in it, and they only
// add, so a stale tab can't spoil a note. A shoe is filed under the fingerprint shown before it.
import { recall, remember } from "./memory.js";

// Notes are kept for about this many rounds. A shoe with betting counts as SHOE_ROUNDS.
const KEPT_ROUNDS = 2000;
const SHOE_ROUNDS = 50;
const RANKS = { ace: "A", two: "2", three: "3", four: "4", five: "5", six: "6", seven: "7", eight: "8", nine: "9", ten: "0", jack: "J", queen: "Q", king: "K" };

export const read = (commitment) => recall(`shoe ${commitment}`);
export const tableOf = (felt) => felt.dataset.url.split("/").at(-2);
export const promised = (felt) => felt.querySelector("#commitment")?.textContent;
const index = () => recall("shoes") ?? [];

/** The notes that hold a round. An honest site's rounds are each in one. */
export function holding(round) {
  const shoes = index().map(([commitment]) => read(commitment));
  return shoes.filter((shoe) => shoe?.views.some((view) => view.round === round));
}

/** Note a move as it is sent. Gives the function that notes its answer. */
export function sending(felt, move, fields) {
  const shuffles = move === "deal" && promised(felt);
  const commitment = shuffles || felt.dataset.commitment;
  const table = tableOf(felt);
  const sent = { id: Math.random(), step: Number(felt.dataset.step), move };
  const api = Boolean(felt.querySelector("#api-next"));
  if (move === "deal") sent.bet = Number(fields.get("bet")?.replace(",", "."));
  if (shuffles) {
    sent.start = { seed: fields.get("player_seed"), house: felt.dataset.house, chips: chips(felt) };
    // Having seen the seed, a site could drop a shuffle that it doesn't like and offer another.
    const last = read(index().findLast(([, name]) => name === table)?.[0]);
    if (!read(commitment)) open(commitment, table, { replaces: Boolean(last && !last.secret && !api) });
  }
  change(commitment, (shoe) => shoe.moves.push(sent));

  return (next, accepted) => {
    const byApi = shuffles && api && accepted && !next.dataset.commitment;
    if (byApi) remember(`shoe ${commitment}`, null);
    change(commitment, (shoe) => {
      Object.assign(shoe.moves.find(({ id }) => id === sent.id) ?? {}, { accepted });
      if (!accepted) return;
      if (next.dataset.commitment !== commitment) shoe.fault ??= "swapped";
      else if (Number(next.dataset.step) !== sent.step + 1) shoe.fault ??= "jumped";
      else if (move === "new-shoe" && !next.dataset.secret) shoe.fault ??= "withheld";
      add(shoe, next);
    });
    return commitment;
  };
}

/** A change of house rules finishes the shoe, and is sent from another page. */
export function changingRules(step) {
  const [commitment] = index().findLast(([, table]) => table === "custom") ?? [];
  change(commitment, (shoe) => shoe.moves.push({ step, move: "new-shoe" }));
}

/** Note a table as it is shown, whatever brought it. */
export function showing(felt) {
  const { commitment } = felt.dataset;
  if (commitment && !read(commitment)) open(commitment, tableOf(felt));
  change(commitment, (shoe) => add(shoe, felt));
}

function add(shoe, felt) {
  const { step, round, secret, seed, winner, house } = felt.dataset;
  const finished = promised(felt) || (winner && !house);
  if (finished && !secret) shoe.fault ??= "withheld";
  shoe.secret ||= secret;
  shoe.claimedSeed ??= seed;
  const bet = Number(felt.querySelector(".stake")?.dataset.amount);
  const view = { step: Number(step), round, bet, open: Boolean(secret), shown: shown(felt) };
  if (!shoe.views.some((seen) => JSON.stringify(seen) === JSON.stringify(view))) shoe.views.push(view);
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

function open(commitment, table, more) {
  remember(`shoe ${commitment}`, { commitment, table, moves: [], views: [], ...more });
  const shoes = [...index(), [commitment, table]];
  const rounds = ([, name]) => (["classic", "simple"].includes(name) ? 1 : SHOE_ROUNDS);
  let total = shoes.reduce((sum, shoe) => sum + rounds(shoe), 0);
  while (total > KEPT_ROUNDS) {
    total -= rounds(shoes[0]);
    remember(`shoe ${shoes.shift()[0]}`, null);
  }
  remember("shoes", shoes);
}

function change(commitment, edit) {
  const shoe = read(commitment);
  if (!shoe) return;
  edit(shoe);
  remember(`shoe ${commitment}`, shoe);
}
