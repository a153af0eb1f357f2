// Checks one shoe against notebook.js's notes. Given the site's secret seed, it shuffles, plays
// the moves that were sent, and compares each table with the one that was shown.
import { read } from "./notebook.js";
import { Game, rulesOf } from "./replay.js";
import { commitment, shuffle } from "./shuffle.js";

const FAULTS = {
  swapped: "The site dealt from another shuffle than the one that it had promised.",
  jumped: "The site made more moves than this browser sent.",
  reprinted: "The rules on the felt changed in the middle of the shoe.",
  withheld: "The site finished with these cards, and kept its seed secret.",
};
const UNSEEN = "This browser didn't see the first deal, so it can't vouch for it. That happens on another device, with JavaScript off, or once its storage is cleared.";
const DROPPED = "A shuffle was dropped before this browser could check it. That happens when you sign in or out, a session expires or another device plays, but a site could also do it to get a shuffle that it likes.";

/** The worst kind among findings, each of which is [kind, sentence]. */
export const worst = (findings) => ["fail", "unknown", "pass"].find((kind) => findings.some(([k]) => k === kind));

export async function isSeedOf(secret, fingerprint) {
  return /^[0-9a-f]{64}$/.test(secret) && (await commitment(secret)) === fingerprint;
}

/** Gives the findings. As far as it got, also the seed, the rules, and each round's place and cards. */
export async function audit(shoe, secret = shoe.secret) {
  if (shoe.fault) return { findings: [["fail", FAULTS[shoe.fault]]] };
  if (!secret) return { findings: [["unknown", DROPPED]] };
  if (!(await isSeedOf(secret, shoe.commitment))) {
    return { findings: [["fail", "The site's seed doesn't match its fingerprint."]] };
  }
  const findings = [["pass", "The site's seed matches its fingerprint, so the site didn't swap it."]];
  const first = firstDeal(shoe);
  if (!first) return { findings: [...findings, ["unknown", UNSEEN]] };
  const { seed, printed, chips } = first.start;
  const rules = rulesOf(shoe.table, printed);
  const game = new Game(rules, await shuffle(secret, seed, rules.decks), chips);
  const rounds = {};
  findings.push(seedFinding(shoe, seed), ...replay(shoe, game, first.step, rounds));
  return { findings, seed, rules, rounds };
}

/** A deal whose answer was lost counts, if the next table seen came straight after it. */
function firstDeal({ moves, views, claimedSeed }) {
  const deals = moves.filter(({ start, accepted }) => start && accepted !== false);
  const landed = ({ step, start }) => start.seed === claimedSeed && step + 1 === views[0]?.step;
  return deals.find(({ accepted }) => accepted) ?? deals.find(landed);
}

function seedFinding(shoe, seed) {
  const previous = read(shoe.previous);
  const hadSeed = previous?.moves.some(({ start }) => start);
  if (hadSeed && !(previous.secret && firstDeal(previous))) return ["unknown", DROPPED];
  if (!seed) return ["unknown", "Your seed was empty, so the site knew the order before you did."];
  return ["pass", "This browser saw that fingerprint before the deal, and only then sent your seed."];
}

function replay({ moves, views }, game, first, rounds) {
  let step = first;
  for (; !game.finished; step++) {
    const sent = moves.filter((move) => move.step === step && move.accepted !== false);
    const seen = views.filter((view) => view.step === step + 1);
    const answered = sent.filter(({ accepted }) => accepted);
    const agrees = (next) => next && seen.every(({ shown, revealed }) => shown === next.describe() && revealed === next.finished);
    const games = (answered.length ? answered : sent).map(({ move, bet }) => game.after(move, bet || seen[0]?.bet || 1));
    if (answered.length && !games.every(agrees)) return [["fail", difference(games[0], seen, rounds)]];
    game = seen.length && games.find(agrees);
    if (!game) {
      return [["unknown", `This browser confirms ${count(rounds)}, but didn't see what came next. Another device may have played, or asked for a new shoe.`]];
    }
    if (game.phase === "over") rounds[seen[0].round] = { position: game.start, cards: game.order.slice(game.start, game.position) };
  }
  // The finished table may be shown again, with other chips after a rebuy. Nothing else may be.
  const withoutChips = (table) => table.slice(0, table.lastIndexOf("|"));
  const isLast = ({ shown, round }) => round in rounds && withoutChips(shown) === withoutChips(game.describe());
  const outside = (at) => at <= first || at > step;
  const dealtAgain = moves.some((move) => move.move === "deal" && move.accepted && outside(move.step + 1));
  if (dealtAgain || views.some((view) => outside(view.step) && !isLast(view))) {
    return [["fail", "The site dealt more cards under this fingerprint, after showing its seed."]];
  }
  const { decks, house, natural } = game.rules;
  const terms = house ? ` ${decks} deck${decks > 1 ? "s" : ""}, dealer ${house.hitsSoft17 ? "hits" : "stands on"} soft 17, blackjack pays ${natural / 10} times the bet.` : "";
  return [
    ["pass", `It dealt ${count(rounds)} again from the first card, with your moves. Every card came in turn, and went to the hand that you saw.`],
    ["pass", `The dealer's play, the result and the time to shuffle all followed the rules.${terms}`],
  ];
}

function difference(game, seen, rounds) {
  const where = `In round ${Object.keys(rounds).length + 1}`;
  if (!game) return `${where}, the site allowed a move that the rules don't.`;
  const wrong = seen.find(({ shown }) => shown !== game.describe());
  if (!wrong) return `${where}, the site ${game.finished ? "dealt on past the cut" : "shuffled before the cut"}.`;
  const cards = (table) => {
    const [dealer, ...hands] = table.replaceAll(" *", "").replace(/\b0/g, "10").split("|").slice(0, -3);
    return `dealer ${dealer || "none"}, you ${hands.join(" and ")}`;
  };
  const [due, shown] = [game.describe(), wrong.shown].map(cards);
  if (due === shown) return `${where}, the choices, the result or the chips didn't follow the rules.`;
  return `${where}, the seeds deal: ${due}. The table showed: ${shown}.`;
}

function count(rounds) {
  const { length } = Object.keys(rounds);
  return `${length} round${length === 1 ? "" : "s"}`;
}
