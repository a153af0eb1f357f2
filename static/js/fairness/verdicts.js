// Which shoes to check, and what the table's one mark should say of them.
import { audit, worst } from "./audit.js";
import { recall, remember } from "../storage.js";
import * as notebook from "./notebook.js";

const LAST = `checked ${notebook.TABLE}`;
const UNREAD = `unread ${notebook.TABLE}`;

/** A verdict that isn't a pass stays until it is read, so that a later pass can't hide it. */
export const unread = () => recall(UNREAD);
export const newest = () => recall(LAST);
export const markRead = () => remember(UNREAD, null);

/** Check each recent shoe that has finished, or that `felt` has left behind, if its notes are new. */
export async function checkShoes(felt) {
  const current = [felt.dataset.commitment, notebook.nextCommitment(felt)];
  const recent = new Set([...notebook.commitments().slice(-2), ...current]);
  for (const shoe of [...recent].map(notebook.read).filter(Boolean)) {
    const inPlay = !shoe.secret && !shoe.fault && current.includes(shoe.commitment);
    const notes = JSON.stringify([shoe.moves.length, shoe.views.length, shoe.fault]);
    if (inPlay || notes === shoe.checked?.notes) continue;
    const { findings } = await audit(shoe);
    const kind = worst(findings);
    const verdict = { kind, why: findings.find(([each]) => each === kind)[1], round: shoe.views.at(-1)?.round };
    const isNews = kind !== "pass" && kind !== shoe.checked?.kind;
    if (isNews && unread()?.kind !== "fail") remember(UNREAD, verdict);
    remember(LAST, verdict);
    notebook.update(shoe.commitment, (stored) => (stored.checked = { notes, kind }));
  }
}
