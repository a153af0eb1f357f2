// The shuffle check. It trusts only what this browser saw before the deal, and its own calculation.
import { recall } from "./memory.js";
import { commitment, shuffle } from "./shuffle.js";

const $ = (selector) => document.querySelector(selector);
const VERDICTS = {
  pass: "This round was dealt fairly",
  unknown: "The cards match the seeds, but this browser can't confirm all of it",
  fail: "This round fails the check",
};
let latest;

async function check(claim) {
  latest = claim;
  const wellFormed = /^[0-9a-f]{64}$/.test(claim.server_seed);
  const fingerprint = wellFormed && (await commitment(claim.server_seed));
  const order = wellFormed ? await shuffle(claim.server_seed, claim.player_seed, claim.decks) : [];
  if (claim !== latest) return;
  const dealt = claim.cards.join(" ");
  const due = order.slice(claim.position, claim.position + claim.cards.length).join(" ");
  const sentSeed = recall("commitments")?.[claim.commitment];
  const seenCards = recall("rounds")?.[claim.round];
  report([
    fingerprint === claim.commitment
      ? ["pass", "The site's seed matches its fingerprint, so the site didn't swap it."]
      : ["fail", "The site's seed doesn't match its fingerprint."],
    sentSeed === undefined
      ? ["unknown", "This browser has no record of seeing that fingerprint before the deal. Unless its storage was cleared or JavaScript was off, treat that as a warning."]
      : sentSeed === claim.player_seed
        ? ["pass", "This browser saw that fingerprint before the deal, and only then sent your seed."]
        : ["fail", "That isn't the seed that this browser sent."],
    dealt && dealt === due
      ? ["pass", `The two seeds shuffle to exactly the ${claim.cards.length} cards that were dealt, in order.`]
      : ["fail", "The two seeds don't shuffle to the cards that were dealt."],
    seenCards === undefined
      ? ["unknown", "This browser has no record of the cards on the table. Compare them by eye."]
      : seenCards === dealt
        ? ["pass", "Those are the cards that this browser showed you."]
        : ["fail", "Those aren't the cards that this browser showed you."],
  ]);
  draw(order, claim);
}

function report(findings) {
  const worst = ["fail", "unknown", "pass"].find((kind) => findings.some(([k]) => k === kind));
  Object.assign($("#verdict"), { className: worst, textContent: VERDICTS[worst] });
  $("#findings").replaceChildren(
    ...findings.map(([className, textContent]) =>
      Object.assign(document.createElement("li"), { className, textContent }),
    ),
  );
}

function draw(order, { position, cards }) {
  $("#order").hidden = !order.length;
  $("#shuffled").replaceChildren(
    ...order.map((code, place) => {
      const item = $("#faces").content.querySelector(`[data-code="${code}"]`).cloneNode(true);
      const nth = place - position;
      if (nth < 0) item.className = "earlier";
      else if (nth < cards.length) {
        item.className = cards[nth] === code ? "dealt" : "dealt wrong";
        item.append(cards[nth] === code ? nth + 1 : "✗");
      }
      return item;
    }),
  );
}

const NORMALISE = {
  server_seed: (text) => text.trim().toLowerCase(),
  player_seed: (text) => text,
  cards: (text) => text.toUpperCase().replaceAll("10", "0").match(/[^\s,;]+/g) ?? [],
};

if ($("#claim") && !crypto.subtle) {
  $("#verdict").textContent = "Browsers only allow this check over HTTPS, or on localhost";
} else if ($("#claim")) {
  check(JSON.parse($("#claim").textContent));
  $("#values").addEventListener("input", ({ target: { name, value } }) =>
    check({ ...latest, [name]: NORMALISE[name](value) }),
  );
}
