// What this browser showed and sent at each table, for audit.js. All its tabs share the notes.
// A note is a table, as table.js reads one, or a move with the table that it was sent `from`.
import { recall, remember } from "../storage.js";

// Raise it when a table's form or the rules change. Older notes would then look like cheating.
const VERSION = 1;

export const notesAt = (name) => recall(`notes ${VERSION} ${name}`) ?? [];

export function edit(name, change) {
  remember(`notes ${VERSION} ${name}`, change(notesAt(name)));
}

/** How often the site has shown a table of a new player, who has other chips. */
export const seatChanges = (name) => recall(`seat changes ${name}`) ?? 0;

/** Call it with every table that is shown, whatever brought it. */
export function noteTable(table) {
  const [text, notes] = [JSON.stringify(table), notesAt(table.name)];
  if (notes.some(({ move }) => move) && !notes.some(({ player }) => player === table.player)) {
    remember(`seat changes ${table.name}`, seatChanges(table.name) + 1);
  }
  edit(table.name, () => [...notes.filter((note) => JSON.stringify(note) !== text), table]);
}

/** Call it as a move is sent. Gives the function to call with the table that answers it, if one does. */
export function noteMove(from, move, { bet, seed, mayUseApi } = {}) {
  const [id, notes] = [Math.random(), notesAt(from.name)];
  const sent = { id, from, move, bet: betIn(bet), seed, mayUseApi };
  if (seed !== undefined) sent.replacesAnother = wasDropped(notes, from.next);
  // Another tab has moved on already, so this one's move is no choice that the site could dodge.
  const isStale = notes.some(({ player, step }) => player === from.player && step > from.step);
  if (!isStale) edit(from.name, () => [...notes, sent]);
  return ({ player, step }, ok) =>
    edit(from.name, (notes) => notes.map((note) => (note.id === id ? { ...note, answer: { ok, player, step } } : note)));
}

/** Whether the last other shuffle that got a seed was never dealt. The site may have disliked it. */
function wasDropped(notes, next) {
  const earlier = notes.findLast(({ move, from }) => move === "deal" && from.next && from.next !== next);
  return Boolean(earlier) && !notes.some(({ commitment }) => commitment === earlier.from.next);
}

/** Null if it isn't in plain digits, though the server may accept it. */
export function betIn(typed) {
  if (typeof typed !== "string") return undefined;
  const digits = /^\p{Sc}?\s*\+?(\d{1,9})([.,]0{1,2})?\s*\p{Sc}?$/u.exec(typed.trim())?.[1];
  return digits === undefined ? null : Number(digits);
}

/** A deal that is sent again keeps its seed, so that refusing one gains the site nothing. */
export function seedSentFor({ name, next }) {
  return notesAt(name).findLast(({ move, from }) => move === "deal" && from.next === next)?.seed;
}

/** Picking another game retires the Custom table's shoe, unless a round is in play there. */
export function notePick(fields) {
  const from = notesAt("custom").findLast(({ move }) => !move);
  const differs = from && [...new URLSearchParams(from.rules)].some(([name, value]) => fields.get(name) !== value);
  if (differs && ["waiting", "over"].includes(from.phase)) noteMove(from, "rules");
}
