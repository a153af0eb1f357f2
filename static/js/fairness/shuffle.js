// The verifiable shuffle of docs/fair-shuffle.md, with Web Crypto.

const DECK = [..."SDCH"].flatMap((suit) => [..."A234567890JQK"].map((rank) => rank + suit));

const bytes = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

export async function commitment(serverSeed) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes(serverSeed)));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function isSeedOf(serverSeed, fingerprint) {
  return /^[0-9a-f]{64}$/.test(serverSeed) && (await commitment(serverSeed)) === fingerprint;
}

export async function shuffle(serverSeed, playerSeed, decks) {
  const stream = words(serverSeed, playerSeed);
  const cards = Array(decks).fill(DECK).flat();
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
