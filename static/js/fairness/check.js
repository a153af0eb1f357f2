// The page that checks a round: its shoe's verdict, and the site's record of the round against that.
import { isSeedOf, withDiscards } from "./shuffle.js";
import { shoeWith } from "./verdicts.js";
import { sentence } from "./words.js";

const $ = (selector) => document.querySelector(selector);
const VERDICTS = {
  pass: "This round was dealt fairly",
  unknown: "The cards match the seeds, but this browser can't confirm all of it",
  fail: "This round fails the check",
};
const NO_NOTES = "This browser has no notes of this round, so it can't vouch for it. That happens on another device, with JavaScript off, or once its storage is cleared.";
let latest = JSON.parse($("#claim").textContent);
const shoe = await shoeWith(latest.table, latest.round);
const seen = shoe?.rounds.find(({ id }) => id === latest.round);

/** Each is [kind, sentence]. */
function ownFindings() {
  if (latest.places) return [["unknown", "This page has only your own cards and the dealer's. The mark in the room checks the whole shoe."]];
  if (!shoe) return [["unknown", NO_NOTES]];
  const { verdict, rounds, rules } = shoe;
  if (verdict.kind === "live") return [["unknown", sentence({ code: "unfinished" })]];
  if (verdict.kind !== "pass") return [[verdict.kind, sentence(verdict)]];
  const { decks, house, natural } = rules;
  const terms = house ? ` ${decks} deck${decks > 1 ? "s" : ""}, dealer ${house.hitsSoft17 ? "hits" : "stands on"} soft 17, blackjack pays ${natural / 10} times the bet.` : "";
  return [
    ["pass", "This browser saw that fingerprint before the deal, and only then sent your seed."],
    ["pass", `It dealt ${rounds.length} round${rounds.length > 1 ? "s" : ""} again from the first card, with your moves. Every card came in turn, and went to the hand that you saw.`],
    ["pass", `The dealer's play, the result and the time to shuffle all followed the rules.${terms}`],
  ];
}

/** In a room, the neighbours' cards come between. */
const placesOf = ({ position, places, cards }) => (places ?? [...cards.keys()]).map((place) => position + place);
/** How many cards came back, if a room's shoe ran out in this round. */
const discardsIn = (claim) => (claim.places && Math.max(...placesOf(claim)) >= 52 * claim.decks ? claim.position : 0);

async function check(claim) {
  latest = claim;
  const sound = await isSeedOf(claim.server_seed, claim.commitment);
  const order = sound ? await withDiscards(claim.server_seed, claim.player_seed, claim.decks, discardsIn(claim)) : [];
  if (claim !== latest) return;
  const due = placesOf(claim).map((place) => order[place]).filter(Boolean);
  const differs = [
    [shoe && claim.commitment !== shoe.commitment, "That isn't the fingerprint that this browser saw."],
    [shoe?.secret && claim.server_seed !== shoe.secret, "That isn't the seed that the site gave at the table."],
    [!sound, sentence({ code: "wrong-secret" })],
    [shoe?.seed && claim.player_seed !== shoe.seed, "That isn't the seed that this browser sent."],
    [shoe?.rules && claim.decks !== shoe.rules.decks, "That isn't the number of decks at this table."],
    [seen && claim.position !== (seen.position ?? claim.position), "That isn't the place in the shoe where this round began."],
    [shoe?.verdict.kind === "pass" && String(claim.cards) !== String(seen.cards), "Those aren't the cards that this browser showed you."],
    [sound && (!due.length || String(due) !== String(claim.cards)), "The two seeds don't shuffle to those cards."],
  ];
  const findings = [
    ["pass", "The site's seed matches its fingerprint, so the site didn't swap it."],
    ...ownFindings(),
    ...differs.filter(([wrong]) => wrong).map(([, text]) => ["fail", text]),
  ];
  // The field that is being edited stays where it is, though the findings above it change.
  const before = $("#values")?.getBoundingClientRect().top;
  report(findings);
  if (document.activeElement.matches("input")) scrollBy(0, $("#values").getBoundingClientRect().top - before);
  draw(order, claim);
}

function report(findings) {
  const kind = ["fail", "unknown", "pass"].find((worst) => findings.some(([each]) => each === worst));
  Object.assign($("#verdict"), { className: kind, textContent: VERDICTS[kind] });
  $("#findings").replaceChildren(
    ...findings.filter(([each]) => kind !== "fail" || each === "fail").map(([className, textContent]) =>
      Object.assign(document.createElement("li"), { className, textContent }),
    ),
  );
}

function draw(order, claim) {
  const [{ position, cards }, places] = [claim, placesOf(claim)];
  $("#order").hidden = !order.length;
  $("#shuffled").replaceChildren(
    ...order.map((code, place) => {
      const item = $("#faces").content.querySelector(`[data-code="${code}"]`).parentNode.cloneNode(true);
      const nth = places.indexOf(place);
      if (place < position) item.className = "earlier";
      else if (nth >= 0) {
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

if (shoe?.verdict.kind === "fail" && !(latest.server_seed && crypto.subtle)) {
  report(ownFindings());
} else if (!crypto.subtle) {
  $("#verdict").textContent = "Browsers only allow this check over HTTPS, or on localhost";
} else if (latest.server_seed || shoe?.secret) {
  check(latest);
  $("#values")?.addEventListener("input", ({ target: { name, value } }) =>
    check({ ...latest, [name]: NORMALISE[name](value) }),
  );
}
