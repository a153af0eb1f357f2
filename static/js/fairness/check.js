// The page that checks a round: its shoe's audit, and the site's record of the round against that.
import { audit, isSeedOf, worst } from "./audit.js";
import { shoesWithRound } from "./notebook.js";
import { shuffle } from "./shuffle.js";

const $ = (selector) => document.querySelector(selector);
const VERDICTS = {
  pass: "This round was dealt fairly",
  unknown: "The cards match the seeds, but this browser can't confirm all of it",
  fail: "This round fails the check",
};
let latest = JSON.parse($("#claim").textContent);
const round = location.pathname.split("/").at(-2);
const shoes = shoesWithRound(round);
// With no notes, there is only the site's word for the fingerprint.
const shoe = shoes.find(({ fault }) => fault) ?? shoes[0] ?? { commitment: latest.commitment, moves: [], views: [] };

async function check(claim) {
  latest = claim;
  const { findings, seed, rules, rounds } = await audit(shoe, claim.server_seed || "none");
  const sound = await isSeedOf(claim.server_seed, claim.commitment);
  const order = sound ? await shuffle(claim.server_seed, claim.player_seed, claim.decks) : [];
  if (claim !== latest) return;
  const due = order.slice(claim.position, claim.position + claim.cards.length);
  const found = rounds?.[round];
  const differs = [
    [claim.commitment !== shoe.commitment, "That isn't the fingerprint that this browser saw."],
    [shoe.secret && claim.server_seed !== shoe.secret, "That isn't the seed that the site gave at the table."],
    [rules && claim.player_seed !== seed, "That isn't the seed that this browser sent."],
    [rules && claim.decks !== rules.decks, "That isn't the number of decks at this table."],
    [found && claim.position !== found.position, "That isn't the place in the shoe where this round began."],
    [found && String(claim.cards) !== String(found.cards), "Those aren't the cards that this browser showed you."],
    [sound && (!due.length || String(due) !== String(claim.cards)), "The two seeds don't shuffle to those cards."],
  ];
  findings.push(...differs.filter(([wrong]) => wrong).map(([, sentence]) => ["fail", sentence]));
  if (worst(findings) === "pass" && !found) findings.push(["unknown", "This browser didn't see this round end."]);
  // The field that is being edited stays where it is, though the findings above it change.
  const before = $("#values")?.getBoundingClientRect().top;
  report(findings);
  if (document.activeElement.matches("input")) scrollBy(0, $("#values").getBoundingClientRect().top - before);
  draw(order, claim);
}

function report(findings) {
  const kind = worst(findings);
  Object.assign($("#verdict"), { className: kind, textContent: VERDICTS[kind] });
  $("#findings").replaceChildren(
    ...findings.filter(([each]) => kind !== "fail" || each === "fail").map(([className, textContent]) =>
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

if (!crypto.subtle) {
  $("#verdict").textContent = "Browsers only allow this check over HTTPS, or on localhost";
} else if (latest.server_seed || shoe.secret || shoe.fault) {
  check(latest);
  $("#values")?.addEventListener("input", ({ target: { name, value } }) =>
    check({ ...latest, [name]: NORMALISE[name](value) }),
  );
}
