// The browser's half of the fair shuffle: it adds a seed, and keeps what it saw for the check.
import { log } from "./memory.js";

/** Called with each new table, so the seed is made after the commitment is known. */
export function note(felt) {
  const seed = felt.querySelector("#seed");
  if (seed && !seed.value) {
    const words = crypto.getRandomValues(new Uint32Array(3));
    seed.value = [...words].map((word) => word.toString(36)).join("");
  }
  if (felt.dataset.winner) {
    const slots = [...felt.querySelectorAll(".slot")];
    slots.sort((a, b) => a.dataset.place - b.dataset.place);
    log("rounds", felt.dataset.round, slots.map((slot) => slot.dataset.code).join(" "));
  }
}

/** Called as a deal is sent. */
export function saveCommitment() {
  const commitment = document.getElementById("commitment");
  if (commitment) log("commitments", commitment.textContent, document.getElementById("seed").value);
}
