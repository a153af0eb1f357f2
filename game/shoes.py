"""Where cards come from: the verifiable local shuffle, or the Deck of Cards API."""

import secrets
from dataclasses import dataclass, fields, replace

from django.conf import settings

from blackjack.cards import Card
from blackjack.shuffle import commitment, shuffle
from common.mongo import Document
from game import deck_api


@dataclass(frozen=True, slots=True)
class Shoe:
    cards: tuple[Card, ...]
    # "local" or "api". The API's cards have no seeds.
    source: str
    server_seed: str = ""
    player_seed: str = ""
    # None of its cards can still be dealt.
    retired: bool = False
    # Whether it is local because the API failed.
    fell_back: bool = False

    @property
    def proof(self) -> dict[str, str | None]:
        """What anyone may know of the shuffle. The server's seed leaves only through here."""
        if self.source != "local":
            return {}
        return {
            "commitment": commitment(self.server_seed),
            "player_seed": self.player_seed,
            "server_seed": self.server_seed if self.retired else None,
        }

    def dump(self) -> Document:
        return {part.name: getattr(self, part.name) for part in fields(self)} | {
            "cards": " ".join(self.cards)
        }

    @classmethod
    def load(cls, stored: Document) -> "Shoe":
        known = {part.name: stored[part.name] for part in fields(cls)}
        return replace(cls(**known), cards=tuple(stored["cards"].split()))


def new_seed() -> str:
    return secrets.token_hex(32)


def new_shoe(*, decks: int, server_seed: str, player_seed: str) -> Shoe:
    use_api = settings.DECK_SOURCE == "api"
    if use_api and (cards := deck_api.shuffled(decks)):
        return Shoe(cards, "api")
    cards = shuffle(server_seed, player_seed, decks)
    return Shoe(cards, "local", server_seed, player_seed, fell_back=use_api)
