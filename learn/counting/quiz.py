"""A counting question, and the topic that it is an example of."""

import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields
from random import Random
from typing import Any

from blackjack.cards import Card


@dataclass(frozen=True, kw_only=True)
class Quiz:
    prompt: str
    choices: list[str]
    answer: str
    reason: str
    # Its topic's.
    key: str = ""
    player: list[Card] = field(default_factory=list)
    dealer: list[Card] = field(default_factory=list)
    # Lines printed on the felt.
    sign: list[str] = field(default_factory=list)
    # The cards in a pictured discard tray, and the decks in its shoe.
    tray: list[int] = field(default_factory=list)
    # Whether the choices are actions.
    is_play: bool = False

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Quiz":
        return cls(**{part.name: stored[part.name] for part in fields(cls)})

    def dump(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def code(self) -> str:
        return str(zlib.crc32(repr((self.prompt, self.player, self.sign, self.tray)).encode()))

    @property
    def item(self) -> "Topic":
        return Topic(self.key, lambda rng: self)

    def refusal(self, choice: str) -> str | None:
        return None if choice in self.choices else "That isn't a choice here."


@dataclass(frozen=True)
class Topic:
    """What the schedule remembers."""

    key: str
    make: Callable[[Random], Quiz]
    weight: float = 1
    is_obvious: bool = False
