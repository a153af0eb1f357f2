// The rules of docs/rules.md, written again so that the browser can deal a shoe for itself. Play
// never uses them. A test holds them to the engine. Chips are counted in tenths, to stay exact.

const CLASSIC = { decks: 1, cut: 52, upCard: true, holeCard: true, softAces: true, natural: 10 };
const SIMPLE = { decks: 1, cut: 52 };
const CASINO = "decks=6&soft17=stand&blackjack=3:2&double=any&das=yes&hands=4&rsa=no&surrender=late&hole=peek&dealt=75";
const LEAST_POINTS = 150;
const POINTS_A_DECK = 340;
export const FACE_DOWN = "?";
export const MAX_BET = 500;
export const REBUY = 1000;

/** A table that has a name of its own is held to its own rules, whatever house rules it states. */
export function rulesOf({ name, rules }) {
  if (name === "classic" || name === "simple") return name === "classic" ? CLASSIC : SIMPLE;
  const fields = Object.fromEntries(new URLSearchParams(name === "casino" ? CASINO : rules));
  const [decks, [pays, to]] = [Number(fields.decks), String(fields.blackjack).split(":")];
  return {
    ...CLASSIC,
    decks,
    cut: Math.floor((decks * 52 * (100 - fields.dealt)) / 100),
    holeCard: fields.hole === "peek",
    natural: (10 * pays) / to,
    house: {
      hitsSoft17: fields.soft17 === "hit",
      doublesFrom: parseInt(fields.double) || 0,
      doublesAfterSplit: fields.das === "yes",
      hands: Number(fields.hands),
      resplitsAces: fields.rsa === "yes",
      surrender: fields.surrender === "late",
    },
  };
}

/** Whether a shoe retires once a round ends with these cards gone from it. */
export function isSpent({ decks, cut }, gone) {
  return decks * 52 - gone.length <= cut || decks * POINTS_A_DECK - hard(gone) < LEAST_POINTS;
}

// A card that wasn't shown counts 5, which makes no blackjack.
const points = (card) => (card === FACE_DOWN ? 5 : card[0] === "A" ? 1 : Number(card[0]) || 10);
const hard = (cards) => cards.reduce((sum, card) => sum + points(card), 0);

/** One round. It needs no secret, since it draws the cards that the site shows. */
export class Round {
  phase = "over";

  constructor(rules, chips) {
    Object.assign(this, { rules, chips: Math.round(10 * chips) });
  }

  get hand() {
    return this.hands[this.active];
  }

  /** The round after a move, or null if the rules don't allow it. `order` is its cards as then shown. */
  after(move, bet, order) {
    const round = Object.assign(new Round(), structuredClone({ ...this, order }));
    if (this.phase === "over") return move === "deal" ? round.deal(10 * bet) : null;
    if (this.order.some((card, place) => card !== FACE_DOWN && card !== order[place])) return null;
    if (this.rules.holeCard) round.dealer[1] = order[1] ?? FACE_DOWN;
    const playedOn = this.phase === "player" && this.rules.house && this.isNatural({ cards: round.dealer });
    return this.offered().includes(move) && !playedOn ? round.act(move) : null;
  }

  /** What the felt must show, in the form of table.js's `view`. */
  view() {
    const playing = this.phase !== "over";
    return {
      order: this.order.slice(0, this.drawn),
      dealer: playing && this.rules.holeCard ? [this.dealer[0], FACE_DOWN] : this.dealer,
      hands: this.hands.map(({ cards }) => cards),
      bets: this.rules.house ? this.hands.map(({ bet }) => bet / 10) : [],
      active: playing && this.hands.length > 1 ? this.active : -1,
      offered: this.offered(),
      winner: playing ? "" : this.winner,
      chips: this.rules.house ? this.chips / 10 : 0,
    };
  }

  offered() {
    const { house } = this.rules;
    if (this.phase === "over") return [];
    if (!house) return ["hit", "stay"];
    const { cards, bet, split } = this.hand;
    const isEvenMoney = this.rules.natural === 15 && this.isNatural(this.hand);
    if (this.phase === "insurance") return isEvenMoney || this.chips >= bet / 2 ? ["insure", "decline"] : ["decline"];
    const [total, ace] = [this.total(cards), split && points(cards[0]) === 1];
    const raises = cards.length === 2 && this.chips >= bet;
    const inRange = !house.doublesFrom || (total === hard(cards) && total >= house.doublesFrom && total <= 11);
    const pair = points(cards[0]) === points(cards[1]);
    const legal = {
      hit: !ace,
      stay: true,
      double: raises && inRange && !ace && (!split || house.doublesAfterSplit),
      split: raises && pair && this.hands.length < house.hands && (!ace || house.resplitsAces),
      surrender: cards.length === 2 && !split && house.surrender,
    };
    return Object.keys(legal).filter((action) => legal[action]);
  }

  total(cards) {
    const aces = cards.filter((card) => points(card) === 1).length;
    if (!this.rules.softAces) return hard(cards) + 10 * aces;
    return hard(cards) + (aces && hard(cards) <= 11 ? 10 : 0);
  }

  isNatural({ cards, split }) {
    return Boolean(this.rules.natural) && !split && cards.length === 2 && this.total(cards) === 21;
  }

  draw(cards) {
    cards.push(this.order[this.drawn++] ?? FACE_DOWN);
  }

  deal(bet) {
    Object.assign(this, { drawn: 0, dealer: [] });
    this.stake(bet);
    this.dealTo([this]);
    return this;
  }

  stake(bet) {
    Object.assign(this, { hands: [{ cards: [], bet }], active: 0, insurance: 0, phase: "insurance" });
    this.chips -= bet;
  }

  dealTo(seats) {
    if (this.rules.upCard) this.draw(this.dealer);
    if (this.rules.holeCard) this.draw(this.dealer);
    for (const seat of [...seats, ...seats]) this.draw(seat.hand.cards);
    if (!this.rules.house || points(this.dealer[0]) !== 1) for (const seat of seats) seat.startPlay();
  }

  startPlay() {
    this.phase = "player";
    const peeked = this.rules.house && this.isNatural({ cards: this.dealer });
    return peeked || this.isNatural(this.hand) ? this.end() : this.playOn();
  }

  act(action) {
    const { hand } = this;
    if (action === "insure") this.chips -= this.insurance = hand.bet / 2;
    if (action === "insure" || action === "decline") return this.startPlay();
    if (action === "stay") return this.nextHand();
    if (action === "surrender") {
      hand.surrendered = true;
      return this.end();
    }
    if (action !== "hit") this.chips -= hand.bet;
    if (action === "double") hand.bet *= 2;
    if (action === "split") {
      hand.split = true;
      this.hands.splice(this.active + 1, 0, { ...hand, cards: [hand.cards.pop()] });
    }
    this.draw(hand.cards);
    return action === "double" ? this.nextHand() : this.playOn();
  }

  playOn() {
    const total = this.total(this.hand.cards);
    const done = total > 21 || (this.rules.house && total === 21) || this.offered().length === 1;
    return done ? this.nextHand() : this;
  }

  nextHand() {
    if (this.active + 1 < this.hands.length) {
      this.active++;
      this.draw(this.hand.cards);
      return this.playOn();
    }
    return this.end();
  }

  dealerPlays(seats) {
    const waits = (hand) => !hand.surrendered && !this.isNatural(hand) && this.total(hand.cards) <= 21;
    while (seats.some(({ hands }) => hands.some(waits)) && this.dealerDraws()) this.draw(this.dealer);
    if (this.dealer.length === 1 && seats.some((seat) => seat.insurance || this.isNatural(seat.hand))) this.draw(this.dealer);
  }

  dealerDraws() {
    const total = this.total(this.dealer);
    return total < 17 || (this.rules.house?.hitsSoft17 && total === 17 && hard(this.dealer) < 17);
  }

  end() {
    this.dealerPlays([this]);
    return this.pay();
  }

  pay() {
    const natural = this.isNatural({ cards: this.dealer });
    const net = this.hands.reduce((sum, hand) => sum + this.gain(hand, natural), 0);
    this.chips += net + this.hands.reduce((sum, { bet }) => sum + bet, 0) + (natural ? 3 * this.insurance : 0);
    this.winner = ["dealer", "tie", "player"][Math.sign(net) + 1];
    this.phase = "over";
    return this;
  }

  gain(hand, dealerNatural) {
    const [mine, theirs] = [this.total(hand.cards), this.total(this.dealer)];
    if (hand.surrendered) return -hand.bet / 2;
    if (this.isNatural(hand)) return dealerNatural ? 0 : (hand.bet * this.rules.natural) / 10;
    if (mine > 21 || (dealerNatural && this.rules.house)) return -hand.bet;
    return hand.bet * (theirs > 21 ? 1 : Math.sign(mine - theirs));
  }
}

/** One seat of several. It draws from the table's cards, and then waits for the others. */
class Seat extends Round {
  draw(cards) {
    cards.push(this.table.cards[this.table.drawn++] ?? FACE_DOWN);
  }

  end() {
    this.phase = "done";
  }
}

/** A whole round from a room's log, or null if the rules don't allow it. */
export function replayShared(rules, { bets, chips, moves }, cards) {
  const [table, dealer] = [{ cards, drawn: 0 }, []];
  const seats = chips.map((balance) => Object.assign(new Seat(rules, balance), { table, dealer }));
  seats.forEach((seat, box) => seat.stake(10 * bets[box]));
  seats[0].dealTo(seats);
  for (const [box, move] of moves) {
    const insuring = seats.filter(({ phase }) => phase === "insurance");
    const awaited = insuring.length ? insuring : [seats.find(({ phase }) => phase === "player")];
    if (!seats[box] || !awaited.includes(seats[box]) || !seats[box].offered().includes(move)) return null;
    seats[box].act(move);
  }
  if (seats.some(({ phase }) => phase !== "done")) return null;
  seats[0].dealerPlays(seats);
  return {
    drawn: table.drawn,
    dealer,
    seats: seats.map((seat, box) => ({ hands: seat.hands.map((hand) => hand.cards), net: (seat.pay().chips - Math.round(10 * chips[box])) / 10 })),
  };
}
