// Judges the notes of one table: the tables that this browser showed, and the moves that it sent.
//
// A seat's tables are numbered by `step`. A shoe passes only if a move of ours explains every step
// from its commitment to its secret, and the two seeds shuffle to its cards. It fails only on proof:
// something that no honest site shows, whatever other tabs, devices or outages did meanwhile.
import { FACE_DOWN, isSpent, MAX_BET, REBUY, Round, rulesOf } from "./replay.js";
import { isSeedOf, shuffle } from "./shuffle.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const isBetweenRounds = ({ phase }) => phase === "waiting" || phase === "over";
const shuffles = ({ move, from }) => move === "deal" && Boolean(from.next);

/** Gives the shoes, the oldest first. Each has a `verdict`, whose `code` words.js explains. */
export async function audit(notes) {
  const moves = notes.filter(({ move }) => move);
  const tables = notes.filter(({ move }) => !move);
  const shoes = [];
  for (const player of new Set(tables.map((table) => table.player))) {
    const own = tables.filter((table) => table.player === player).sort((a, b) => a.step - b.step);
    shoes.push(...followSeat(own, moves));
  }
  for (const shoe of shoes) {
    if (shoe.commitment && shoes.find(({ commitment }) => commitment === shoe.commitment) !== shoe) shoe.fail("reused");
    await checkSecret(shoe);
  }
  shoes.sort((a, b) => notes.indexOf(a.tables.at(-1)) - notes.indexOf(b.tables.at(-1)));
  for (const shoe of shoes.slice(0, -1)) if (!shoe.isShuffledFairly) shoe.doubt("unfinished");
  return shoes;
}

class Shoe {
  tables = [];
  moves = [];
  // Each has an `id` and its `cards` in dealing order, and a `position` if no step before it is missing.
  rounds = [];
  isWhole = true;

  /** `deal` is the move that shuffled it, if that was ours. */
  constructor({ commitment, seed }, deal) {
    Object.assign(this, { commitment, seed, deal, rules: deal && rulesOf(deal.from) });
    if (!commitment) this.doubt(deal && !deal.mayUseApi ? "api-unannounced" : "api");
    else if (!seed) this.doubt("no-seed");
    else if (deal?.mayUseApi) this.doubt("api-failed");
    else if (deal?.replacesAnother) this.doubt("dropped");
  }

  get verdict() {
    return this.failure ?? this.unconfirmed ?? (this.isShuffledFairly ? { kind: "pass", code: "pass" } : { kind: "live", code: "live" });
  }

  fail(code, evidence) {
    this.failure ??= { kind: "fail", code, round: this.rounds.at(-1)?.id, ...evidence };
  }

  /** A step that this browser can't account for. */
  miss() {
    this.isWhole = false;
    this.doubt("unseen");
  }

  doubt(code) {
    this.unconfirmed ??= { kind: "unknown", code };
  }
}

/** One player's tables, in the order of their steps. */
function followSeat(tables, moves) {
  const shoes = [];
  const sentAt = (step) => moves.filter(({ from }) => from.player === tables[0].player && from.step === step);
  let shoe, round, last;
  for (const table of tables) {
    if (last?.step === table.step) {
      shoe.tables.push(table);
      shoe.fail("rewritten");
      continue;
    }
    const [sent, follows] = [sentAt(table.step - 1), last?.step === table.step - 1];
    const { move, fault, evidence, round: after } = explain(table, sent, follows ? round : null);
    const isNewRound = move ? move.move === "deal" : table.round !== last?.round;
    if (!shoe || (move ? shuffles(move) : isOtherShoe(table, shoe, isNewRound))) {
      shoes.push((shoe = new Shoe(table, move && shuffles(move) ? move : null)));
    }
    // Rules can change after a shoe retires.
    if (!table.next) shoe.rules ??= rulesOf(table);

    if (shoe.tables.length && last.next) checkRetired(shoe, last, table);
    else if (move && (follows || move === shoe.deal)) checkMoves(shoe, move, sent);
    else shoe.miss();
    addCards(shoe, table, isNewRound);
    if (fault) shoe.fail(fault, evidence);
    if (!table.view.order.length && (table.commitment || last?.view.order.length)) shoe.fail("rewritten");
    if ([...sent, ...sentAt(table.step)].some(isWronglyRefused)) shoe.fail("refused");
    checkCards(shoe, table, move);

    shoe.tables.push(table);
    // A move belongs with the table that it led to, or else with the one that it was sent from.
    shoe.moves.push(...sent, ...(tables.some(({ step }) => step === table.step + 1) ? [] : sentAt(table.step)));
    [round, last] = [after, table];
  }
  return shoes;
}

/** For a table that no move of ours explains. The API's shoes have no commitment to tell them apart. */
function isOtherShoe(table, shoe, isNewRound) {
  return table.commitment ? table.commitment !== shoe.commitment : isNewRound;
}

/** Whoever moves at a retired shoe, only a rebuy can change its table. */
function checkRetired(shoe, last, { view }) {
  const chips = last.view.chips < 1 && view.chips === REBUY ? REBUY : last.view.chips;
  const { fault, evidence } = compare({ ...last.view, chips }, view);
  if (fault) shoe.fail(fault, evidence);
}

/** The site must have had no choice of which move to play, or of its bet. */
function checkMoves(shoe, played, sent) {
  if (played.bet === null) shoe.doubt("odd-bet");
  if (sent.some((other) => isLegal(other) && !isRepeat(other, played))) shoe.doubt("unanswered");
}

/** Which move led to `table`. One that the site accepted must have. One with no answer may have. */
function explain(table, sent, round) {
  const accepted = sent.filter(({ answer }) => answer?.ok);
  const steps = (accepted.length ? accepted : sent.filter(({ answer }) => !answer))
    .filter(({ from }) => round || isBetweenRounds(from))
    .map((move) => ({ move, ...follow(move, table, round) }));
  return (accepted.length ? (steps.find(({ fault }) => fault) ?? steps[0]) : steps.find(({ fault }) => !fault)) ?? {};
}

/** Plays a move by the rules. Gives the `round` after it, or the `fault` in `table`. */
function follow(sent, table, round) {
  const { move, from } = sent;
  if (!isLegal(sent) && sent.bet !== null) return { fault: "illegal" };
  const [commitment, seed] = shuffles(sent) ? [from.next, sent.seed] : [from.commitment, from.seed];
  // A host can change to the API between a page and its deal.
  const isFromApi = shuffles(sent) && !table.commitment;
  if (!isFromApi && (table.commitment !== commitment || table.seed !== seed)) return { fault: "swapped" };
  if (move !== "rules" && table.rules !== from.rules) return { fault: "other-rules" };
  if (isBetweenRounds(from) && move !== "deal") {
    if (Boolean(table.next) !== (move !== "rebuy" || Boolean(from.next))) return { fault: "cut" };
    return compare({ ...from.view, chips: move === "rebuy" ? REBUY : from.view.chips }, table.view);
  }
  const before = move === "deal" ? new Round(rulesOf(from), from.view.chips) : round;
  const after = before.after(move, sent.bet ?? table.view.bets[0] ?? 1, table.view.order);
  if (!after || after.phase !== table.phase) return { fault: "play" };
  return { round: after, ...compare(after.view(), table.view) };
}

function compare(due, shown) {
  if (!same([due.dealer, due.hands], [shown.dealer, shown.hands])) return { fault: "play" };
  if (due.chips !== shown.chips) return { fault: "chips", evidence: { due: due.chips, shown: shown.chips } };
  return same(due, shown) ? {} : { fault: "play" };
}

/** A `bet` is null if only the site can tell what the typed text means. */
function isLegal({ move, bet, from }) {
  if (!isBetweenRounds(from)) return from.view.offered.includes(move);
  if (!rulesOf(from).house) return move === "deal";
  if (move === "deal") return bet >= 1 && bet <= Math.min(MAX_BET, from.view.chips);
  return move === "rebuy" ? from.view.chips < 1 : move === "new-shoe" || move === "rules";
}

const isRepeat = (a, b) => a.move === b.move && a.bet === b.bet && a.seed === b.seed;

/** The answer was the same seat, no further on. */
function isWronglyRefused(sent) {
  const { from, answer } = sent;
  return answer?.player === from.player && answer.step <= from.step && (answer.ok || isLegal(sent));
}

function addCards({ rounds, isWhole }, table, isNewRound) {
  if (!table.view.order.length) return;
  if (isNewRound || !rounds.length) {
    rounds.push({ position: isWhole ? rounds.flatMap(({ cards }) => cards).length : null });
  }
  Object.assign(rounds.at(-1), { id: table.round, cards: table.view.order });
}

/** What holds for any shoe, even if some of its rounds went unseen. */
function checkCards(shoe, table, move) {
  if (table.commitment && table.next && !table.secret) shoe.fail("withheld");
  const hole = table.phase === "over" ? -1 : 1;
  if (table.view.order.some((card, place) => card === FACE_DOWN && place !== hole)) shoe.fail("play");
  if (!shoe.rules) return;
  const gone = shoe.rounds.flatMap(({ cards }) => cards).filter((card) => card !== FACE_DOWN);
  const extra = table.view.order.find((card) => gone.filter((other) => other === card).length > shoe.rules.decks);
  if (extra) shoe.fail("extra-card", { card: extra });
  const mustRetire = table.phase === "over" && isSpent(shoe.rules, gone);
  const isPlayed = move && (move.move === "deal" || !isBetweenRounds(move.from));
  if (table.next ? !mustRetire && isPlayed && shoe.isWhole : mustRetire) shoe.fail("cut");
}

async function checkSecret(shoe) {
  const secrets = new Set(shoe.tables.map(({ secret }) => secret).filter(Boolean));
  if (!shoe.commitment || !secrets.size) return;
  if (!crypto.subtle) return shoe.doubt("insecure");
  for (const secret of secrets) {
    if (!(await isSeedOf(secret, shoe.commitment))) return shoe.fail("wrong-secret");
    shoe.secret = secret;
  }
  const order = shoe.deal ? await shuffle(shoe.secret, shoe.seed, shoe.rules.decks) : [];
  for (const { id, position, cards } of shoe.rounds.filter(({ position }) => position !== null)) {
    const due = order.slice(position, position + cards.length);
    if (cards.some((card, at) => card !== due[at] && card !== FACE_DOWN)) shoe.fail("stacked", { round: id, due, shown: cards });
  }
  shoe.isShuffledFairly = shoe.isWhole && Boolean(shoe.tables.at(-1).next);
}
