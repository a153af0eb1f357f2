// The rules of docs/rules.md, written again so that the browser can deal a shoe for itself. Play
// never uses them. A test holds them to the engine. Chips are counted in tenths, to stay exact.

const CLASSIC = { decks: 1, cut: 52, upCard: true, holeCard: true, softAces: true, natural: 10 };
const SIMPLE = { decks: 1, cut: 52 };
const CASINO = "6 decks, pays 3 to 2, Double after split, Split to 4 hands, Late surrender, 75% dealt";
const LEAST_POINTS = 150;
const REBUY = 1000;

/** The Custom table's rules are read from the words that were `printed` on its felt. */
export function rulesOf(table, printed) {
  if (table === "classic" || table === "simple") return table === "classic" ? CLASSIC : SIMPLE;
  const words = table === "custom" ? printed : CASINO;
  const number = (pattern) => Number(words.match(pattern)?.[1]);
  const decks = number(/(\d) deck/);
  return {
    ...CLASSIC,
    decks,
    cut: Math.floor((decks * 52 * (100 - number(/(\d+)% dealt/))) / 100),
    holeCard: !words.includes("No hole card"),
    natural: (10 * number(/pays (\d) to/)) / number(/pays \d to (\d)/),
    house: {
      hitsSoft17: words.includes("hits soft 17"),
      doublesFrom: number(/Double hard (\d+)/),
      doublesAfterSplit: words.includes("Double after split"),
      hands: number(/Split to (\d)/),
      resplitsAces: words.includes("Resplit aces"),
      surrender: words.includes("Late surrender"),
    },
  };
}

const points = (card) => (card[0] === "A" ? 1 : Number(card[0]) || 10);
const hard = (cards) => cards.reduce((sum, card) => sum + points(card), 0);

/** One shoe, from its first card. */
export class Game {
  position = 0;
  phase = "over";
  finished = false;

  constructor(rules, order, chips = 0) {
    Object.assign(this, { rules, order, chips: Math.round(10 * chips) });
  }

  get hand() {
    return this.hands[this.active];
  }

  /** The game after a move, or null if the rules don't allow it. */
  after(move, bet = 1) {
    if (this.finished) return null;
    const game = Object.assign(new Game(), structuredClone({ ...this }));
    if (this.phase !== "over") return this.offered().includes(move) ? game.act(move) : null;
    if (move === "deal") return game.deal(10 * bet);
    if (move === "new-shoe") return Object.assign(game, { finished: true });
    return move === "rebuy" ? Object.assign(game, { chips: 10 * REBUY }) : null;
  }

  /** The dealer's cards, each hand's, the actions on offer, the winner and the chips. */
  describe() {
    const playing = this.phase !== "over";
    const dealer = playing && this.rules.holeCard ? [this.dealer[0], "?"] : this.dealer;
    const marked = (hand) => playing && this.hands.length > 1 && hand === this.hand;
    const hands = this.hands.map((hand) => hand.cards.join(" ") + (marked(hand) ? " *" : ""));
    const chips = this.rules.house ? this.chips / 10 : "";
    return [dealer.join(" "), ...hands, this.offered().join(" "), playing ? "" : this.winner, chips].join("|");
  }

  offered() {
    const { house } = this.rules;
    if (this.phase === "over") return [];
    if (!house) return ["hit", "stay"];
    const { cards, bet, split } = this.hand;
    if (this.phase === "insurance") return this.chips >= bet / 2 ? ["insure", "decline"] : ["decline"];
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
    cards.push(this.order[this.position++]);
  }

  deal(bet) {
    Object.assign(this, { start: this.position, dealer: [], hands: [{ cards: [], bet }], active: 0, insurance: 0 });
    this.chips -= bet;
    if (this.rules.upCard) this.draw(this.dealer);
    if (this.rules.holeCard) this.draw(this.dealer);
    this.draw(this.hand.cards);
    this.draw(this.hand.cards);
    this.phase = "insurance";
    return this.rules.house && points(this.dealer[0]) === 1 ? this : this.startPlay();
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
    const live = this.hands.some(({ cards }) => this.total(cards) <= 21);
    while (live && this.dealerDraws()) this.draw(this.dealer);
    return this.end();
  }

  dealerDraws() {
    const total = this.total(this.dealer);
    return total < 17 || (this.rules.house?.hitsSoft17 && total === 17 && hard(this.dealer) < 17);
  }

  end() {
    if (this.dealer.length === 1 && (this.insurance || this.isNatural(this.hand))) this.draw(this.dealer);
    const natural = this.isNatural({ cards: this.dealer });
    const net = this.hands.reduce((sum, hand) => sum + this.gain(hand, natural), 0);
    this.chips += net + this.hands.reduce((sum, { bet }) => sum + bet, 0) + (natural ? 3 * this.insurance : 0);
    this.winner = ["dealer", "tie", "player"][Math.sign(net) + 1];
    this.phase = "over";
    const left = this.order.slice(this.position);
    this.finished = left.length <= this.rules.cut || hard(left) < LEAST_POINTS;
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
