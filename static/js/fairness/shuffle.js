// The verifiable shuffle of docs/fair-shuffle.md, with Web Crypto.

const DECK = [..."SDCH"].flatMap((suit) => [..."A234567890JQK"].map((rank) => rank + suit));

const bytes = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

async function sha256(data) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const newSeed = () => [...crypto.getRandomValues(new Uint32Array(3))].map((word) => word.toString(36)).join("");
export const commitment = (serverSeed) => sha256(bytes(serverSeed));
/** The player seed of a shoe that several players share. */
export const jointSeed = (seeds) => sha256(new TextEncoder().encode(seeds.map((seed) => `${seed}\n`).join("")));

export async function isSeedOf(serverSeed, fingerprint) {
  return /^[0-9a-f]{64}$/.test(serverSeed) && (await commitment(serverSeed)) === fingerprint;
}

export function shuffle(serverSeed, playerSeed, decks) {
  return shuffled(Array(decks).fill(DECK).flat(), words(serverSeed, playerSeed));
}

/** The shoe, and then its first `discards` cards shuffled again, as for a room's that runs out. */
export async function withDiscards(serverSeed, playerSeed, decks, discards) {
  const stream = words(serverSeed, playerSeed);
  const cards = await shuffled(Array(decks).fill(DECK).flat(), stream);
  return [...cards, ...(await shuffled(cards.slice(0, discards), stream))];
}

async function shuffled(cards, stream) {
  for (let i = cards.length - 1; i > 0; i--) {
    const j = await below(i + 1, stream);
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
  return cards;
}

async function below(n, stream) {
  for (;;) {
    const { value } = await stream.next();
    if (value < 2 ** 32 - (2 ** 32 % n)) return value % n;
  }
}

async function* words(serverSeed, playerSeed) {
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", bytes(serverSeed), hmac, false, ["sign"]);
  const message = Uint8Array.of(0, 0, 0, 0, ...new TextEncoder().encode(playerSeed));
  for (let block = 0; ; block++) {
    new DataView(message.buffer).setUint32(0, block);
    const digest = new DataView(await crypto.subtle.sign(hmac, key, message));
    for (let at = 0; at < digest.byteLength; at += 4) yield digest.getUint32(at);
  }
}
