// What each of audit.js's verdicts means.
const named = (cards) => cards.join(" ").replace(/\b0/g, "10");

const SENTENCES = {
  pass: () => "Your browser checked these cards: they were dealt fairly.",
  live: () => "Your browser checks these cards when the shoe ends. So far, the play and the chips follow the rules.",

  api: () => "These cards came from the Deck of Cards API, so they can't be checked.",
  "api-unannounced": () => "The site promised a shuffle, and then dealt from the Deck of Cards API, which can't be checked. That happens once if its owner changes a setting.",
  "odd-bet": () => "A bet wasn't in plain digits, so your browser can't confirm what was staked.",
  "api-failed": () => "The Deck of Cards API failed, so the site shuffled. It could choose between the two, so that can't be confirmed.",
  "no-seed": () => "No seed of yours went into this shuffle, as happens with JavaScript off. So the site knew the order.",
  unseen: () => "This browser didn't see every move in this shoe, so it can't confirm it. That happens when another device plays.",
  unanswered: () => "One of your moves got no answer, and you then chose another. A bad connection does that, but so could a site that disliked the move, so this shoe can't be confirmed.",
  unfinished: () => "This browser didn't see this shoe end, so it can't confirm it.",
  dropped: () => "The site had your seed for another shuffle, and dealt this one. That happens after signing in or out, so it can't be confirmed.",
  "room-live": () => "Your browser checks these cards when the shoe ends.",
  "room-unseen": () => "This browser came after this shoe had ended, so it can't confirm it.",
  "room-extra-seed": () => "The cards match the seeds, but there are more seeds than this browser saw people. So it can't confirm that the site didn't add one.",
  "room-no-seed": () => "The cards match the seeds, but no seed of this browser's went into the shuffle. So it can't confirm that the site didn't know the order.",
  "dropped-bet": () => "A bet of yours isn't in the table's log as you typed it. Leaving your seat does that, so this shoe can't be confirmed.",
  "dropped-move": () => "The site accepted a move of yours that isn't in the table's log.",
  insecure: () => "Browsers allow the shuffle's check only over HTTPS, or on localhost.",

  swapped: () => "The site dealt from another shuffle than the one that it had promised.",
  reused: () => "The site used a shuffle again after showing its seed.",
  withheld: () => "The site finished with these cards, and kept its seed secret.",
  "wrong-secret": () => "The site's seed doesn't match its fingerprint.",
  stacked: ({ due, shown }) => `The seeds deal ${named(due)}, but the table showed ${named(shown)}.`,
  "extra-card": ({ card }) => `The site dealt ${named([card])} more often than the shoe holds it.`,
  cut: () => "The site didn't shuffle at the cut.",
  play: () => "The deal, the choices or the result didn't follow the rules.",
  chips: ({ due, shown }) => `You should have ${due} chips, but the table showed ${shown}.`,
  illegal: () => "The site allowed a move that the rules don't.",
  refused: () => "The site refused a move that the rules allow.",
  "other-rules": () => "The rules changed, though you didn't change them.",
  rewritten: () => "The site changed a table that it had already shown.",
};

// For the count of rounds, in the order that they are listed.
export const HEADINGS = {
  pass: "verified",
  live: "waiting for the shoe to end",
  fail: "failed the check",
  api: "not checked: from the Deck of Cards API",
  "api-unannounced": "not checked: a promised shuffle was replaced by the API",
  "odd-bet": "not confirmed: a bet wasn't in plain digits",
  "api-failed": "not confirmed: shuffled in place of the API",
  "no-seed": "not confirmed: no seed of yours",
  unseen: "not confirmed: partly played elsewhere",
  unanswered: "not confirmed: a move got no answer",
  unfinished: "not confirmed: the shoe's end wasn't seen",
  dropped: "not confirmed: another shuffle was dropped",
  insecure: "not checked: it needs HTTPS",
};

export const sentence = (verdict) => SENTENCES[verdict.code](verdict);

export const seatChanges = (times) => `${times} change${times === 1 ? "" : "s"} of player, as at a sign-in: the chips can't be followed across that`;
