// Each table's verdicts. Old shoes' notes are replaced by their verdicts.
import { recall, remember } from "../storage.js";
import { audit } from "./audit.js";
import * as notebook from "./notebook.js";

// Another tab's answer may still be on its way, and a player may come back after a guest.
const LATER_OWN_SHOES = 2;
const LATER_SHOES = 20;
const KEPT_ROUNDS = 1000;

/** `counts` has the rounds for each verdict's code. `kept` has [key, rounds] for the latest shoes. */
const ledgerOf = (name) => recall(`verdicts ${name}`) ?? { counts: {}, kept: [] };

/** Checks the notes. Gives the `shoes` that still have any, and the `counts` of all rounds. */
export async function review(name) {
  const audited = await audit(notebook.notesAt(name));
  const old = audited.filter((shoe, at) => {
    const later = audited.slice(at + 1);
    const own = later.filter(({ tables }) => tables[0].player === shoe.tables[0].player);
    return own.length >= LATER_OWN_SHOES || later.length >= LATER_SHOES;
  });
  const failed = audited.map(summary).findLast(({ verdict }) => verdict.kind === "fail");
  if (failed && failed.key !== alarm(name)?.key) remember(`alarm ${name}`, { key: failed.key, verdict: failed.verdict });
  for (const shoe of old) file(name, shoe);
  const shoes = audited.filter((shoe) => !old.includes(shoe)).map(summary);
  return { shoes, counts: shoes.reduce(count, ledgerOf(name).counts) };
}

/** The latest failure. It stays on show until it is read, so that the next round can't hide it. */
export const alarm = (name) => recall(`alarm ${name}`);

export function markAlarmRead(name) {
  if (alarm(name)) remember(`alarm ${name}`, { ...alarm(name), isRead: true });
}

/** The shoe that has that round. Of several, one that failed. */
export async function shoeWith(name, round) {
  const { shoes } = await review(name);
  const filed = ledgerOf(name).kept.map(([key]) => recall(key));
  const found = [...shoes, ...filed].filter((shoe) => shoe?.rounds.some(({ id }) => id === round));
  return found.find(({ verdict }) => verdict.kind === "fail") ?? found[0];
}

function summary({ tables, verdict, commitment, seed, secret, deal, rules, rounds }) {
  const [{ name, player, step }] = tables;
  const steps = [step, tables.at(-1).step];
  return { key: `shoe ${name} ${player} ${step}`, player, steps, verdict, commitment, secret, rounds, rules, seed: deal ? seed : null };
}

function count(counts, { verdict: { kind, code }, rounds }) {
  const heading = kind === "fail" ? "fail" : code;
  return { ...counts, [heading]: (counts[heading] ?? 0) + rounds.length };
}

function file(name, shoe) {
  const result = summary(shoe);
  if (!recall(result.key)) {
    const { counts, kept } = ledgerOf(name);
    let rounds = 0;
    const all = [[result.key, result.rounds.length || 1], ...kept];
    const fitting = all.filter(([, more]) => (rounds += more) <= KEPT_ROUNDS);
    for (const [key] of all.slice(fitting.length)) remember(key, null);
    remember(result.key, result);
    remember(`verdicts ${name}`, { counts: count(counts, result), kept: fitting });
  }
  const idOf = ({ id, player, step }) => id ?? `${player} ${step}`;
  const gone = new Set([...shoe.tables, ...shoe.moves].map(idOf));
  notebook.edit(name, (notes) => notes.filter((note) => !gone.has(idOf(note))));
}
