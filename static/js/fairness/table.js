// A felt, as the check reads it: from its data attributes, never from its words.
const tables = new WeakMap();

/** What audit.js calls a table: the felt as it came, before its cards and chips began to move. */
export function readTable(felt) {
  if (!tables.has(felt)) tables.set(felt, read(felt));
  return tables.get(felt);
}

function read(felt) {
  const { table, rules, player, step, round, phase, winner, chips, commitment, seed, secret, next } = felt.dataset;
  const all = (selector, parent = felt) => [...parent.querySelectorAll(selector)];
  const codes = (part) => all(".slot .card", part).map((card) => card.dataset.code);
  const spots = all(".player [data-who]");
  const dealt = all(".slot").sort((a, b) => a.dataset.place - b.dataset.place);
  return {
    name: table, rules, player, step: Number(step), round, phase, commitment, seed, secret, next,
    view: {
      order: dealt.map((slot) => slot.querySelector(".card").dataset.code),
      dealer: codes(felt.querySelector(".dealer")),
      hands: spots.map(codes),
      bets: all(".stake").map((stake) => Number(stake.dataset.amount)),
      active: spots.findIndex((spot) => spot.matches("[aria-current]")),
      offered: all("#moves [formaction]:not([data-off])").map(({ id }) => id),
      winner,
      chips: Number(chips),
    },
  };
}
