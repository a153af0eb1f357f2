// For test_audit.py: replays recorded sessions through the check, and tampers with them.
async ([urls, sessions]) => {
  const [{ readTable }, notebook, { review }, { audit }] = await Promise.all(urls.map((url) => import(url)));
  const parse = (text) => new DOMParser().parseFromString(text, "text/html").getElementById("felt");
  const copy = (value) => JSON.parse(JSON.stringify(value));

  async function replay(events, afterEach) {
    localStorage.clear();
    const [felts, waiting] = [{}, {}];
    for (const [kind, tab, what, more] of events) {
      if (kind === "send") {
        const mayUseApi = "apiNext" in felts[tab].dataset;
        waiting[tab] = notebook.noteMove(readTable(felts[tab]), what, { bet: more.bet, seed: more.player_seed, mayUseApi });
        continue;
      }
      const table = readTable((felts[tab] = parse(what)));
      if (kind === "answer") waiting[tab](table, more);
      notebook.noteTable(table);
      await afterEach?.();
    }
  }

  /** Each is a name, and a function that changes a copy of the shoe's notes. */
  function* changes({ tables, moves }) {
    const everywhere = (which, change) => (notes) => notes.map((note) => note.from ?? note).filter(which).forEach(change);
    const other = (card) => card[0] + (card[1] === "S" ? "H" : "S");
    const replace = (card, by) => (table) => Object.assign(table, JSON.parse(JSON.stringify(table).replaceAll(`"${card}"`, `"${by}"`)));
    for (const { step, round, view, secret } of tables) {
      const { order } = view;
      const here = (change) => everywhere((table) => table.step === step, change);
      for (const card of order.filter((each) => each !== "?")) {
        yield ["a card in one table", here(replace(card, (card[0] === "9" ? "8" : "9") + card[1]))];
        if (view.winner && card[0] === "5") yield ["a hidden card", everywhere((table) => table.round === round, replace(card, "?"))];
        if (view.winner) yield ["a card in a whole round", everywhere((table) => table.round === round, replace(card, other(card)))];
      }
      if (order[0] !== order[2] && order[2]) yield ["the order", here(({ view: { order } }) => ([order[0], order[2]] = [order[2], order[0]]))];
      if (view.winner) yield ["the winner", here(({ view }) => (view.winner = view.winner === "dealer" ? "tie" : "dealer"))];
      if (view.offered.length) yield ["the choices", here(({ view }) => view.offered.shift())];
      if (view.bets.length) {
        yield ["a stake", here(({ view }) => view.bets[0]++)];
        yield ["the chips from here on", everywhere((table) => table.step >= step, ({ view }) => (view.chips -= 0.5))];
      }
      if (secret) yield ["the secret", here((table) => (table.secret = table.commitment))];
      if (secret) yield ["no secret", here((table) => (table.secret = ""))];
    }
    for (const { id, from, seed, bet } of moves.filter(({ from, answer }) => answer?.ok && from.step < tables.at(-1).step)) {
      const edit = (change) => (notes) => change(notes.find((note) => note.id === id));
      yield ["a refusal", edit((move) => (move.answer = { ok: false, player: from.player, step: from.step }))];
      if (bet) yield ["a bet left to the site", edit((move) => (move.bet = null))];
      if (seed) yield ["the seed", edit((move) => (move.seed += "x"))];
      if (from.view.offered.includes("hit")) yield ["another move", edit((move) => (move.move = move.move === "hit" ? "stay" : "hit"))];
    }
  }

  const results = [];
  for (const { name, events } of sessions) {
    const result = { failures: [], tried: {}, passed: [] };
    await replay(events, async () => {
      const { shoes, counts } = await review(name);
      result.failures.push(...shoes.map(({ verdict }) => verdict).filter(({ kind }) => kind === "fail"));
      result.counts = counts;
    });
    await replay(events);
    const shoes = await audit(notebook.notesAt(name));
    result.rounds = shoes.reduce((sum, { rounds }) => sum + rounds.length, 0);
    const passing = shoes.filter(({ verdict }) => verdict.kind === "pass");
    result.verified = passing.reduce((sum, { rounds }) => sum + rounds.length, 0);
    for (const shoe of passing) {
      for (const [what, change] of changes(shoe)) {
        const notes = copy([...shoe.moves, ...shoe.tables]);
        change(notes);
        result.tried[what] = (result.tried[what] ?? 0) + 1;
        if ((await audit(notes)).some(({ verdict }) => verdict.kind === "pass")) result.passed.push(what);
      }
      if ((await audit(copy([...shoe.moves, ...shoe.tables])))[0].verdict.kind !== "pass") result.passed.push("no change");
    }
    results.push(result);
  }
  return results;
}
