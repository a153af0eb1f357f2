"""The verifiable shuffle of docs/fair-shuffle.md. The seeds are passed in."""

import hashlib
import hmac
import itertools
import struct
from collections.abc import Iterable, Iterator, Sequence

from blackjack.cards import DECK, Card

MAX_PLAYER_SEED = 64


def commitment(server_seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(server_seed)).hexdigest()


def shuffle(server_seed: str, player_seed: str, decks: int) -> tuple[Card, ...]:
    return _shuffled(DECK * decks, _words(bytes.fromhex(server_seed), player_seed.encode()))


def shuffle_discards(
    server_seed: str, player_seed: str, decks: int, discards: Sequence[Card]
) -> tuple[Card, ...]:
    """For a shoe that runs out in mid-round. They take the words that follow the shoe's own."""
    words = _words(bytes.fromhex(server_seed), player_seed.encode())
    _shuffled(DECK * decks, words)
    return _shuffled(discards, words)


def joint_seed(seeds: Iterable[str]) -> str:
    """The player seed of a shoe that several players share."""
    return hashlib.sha256("".join(f"{seed}\n" for seed in seeds).encode()).hexdigest()


def below(n: int, words: Iterator[int]) -> int:
    """An even draw from range(n): words past the last whole multiple of n would favour low ones."""
    limit = 2**32 - 2**32 % n
    return next(word for word in words if word < limit) % n


def _shuffled(given: Sequence[Card], words: Iterator[int]) -> tuple[Card, ...]:
    cards = list(given)
    for i in range(len(cards) - 1, 0, -1):
        j = below(i + 1, words)
        cards[i], cards[j] = cards[j], cards[i]
    return tuple(cards)


def _words(key: bytes, message: bytes) -> Iterator[int]:
    for block in itertools.count():
        digest = hmac.digest(key, block.to_bytes(4, "big") + message, "sha256")
        yield from struct.unpack(">8I", digest)
