"""What happened in one day's drill and test, for the summary that ends it."""

import re
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

from blackjack import house_rules
from blackjack.rules import TABLES, Action
from game.addresses import game_query
from learn.basic.questions import Question


@dataclass
class Sitting:
    day: int
    # What the player's trip took when the day began, so that the day's goal holds still.
    pace: int = 0
    # Right answers and all answers. Each merged guest has an entry, so a repeat adds nothing.
    scores: dict[str, list[int]] = field(default_factory=dict)
    # By play, the latest miss: its game's query, its cards, and what was chosen.
    missed: dict[str, list[str]] = field(default_factory=dict)
    # The plays that have become known.
    learned: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, stored: dict[str, Any], day: int) -> Self:
        """A new one, unless it is that day's. A traveller's date can go back."""
        if stored.get("day", 0) < day:
            return cls(day)
        parts = stored["scores"], stored["missed"], stored["learned"]
        return cls(stored["day"], stored.get("pace", 0), *parts)

    def dump(self) -> dict[str, Any]:
        return vars(self)

    @property
    def right(self) -> int:
        return sum(right for right, _ in self.scores.values())

    @property
    def answered(self) -> int:
        return sum(answered for _, answered in self.scores.values())

    @property
    def misses(self) -> list[tuple[Question, Action]]:
        """Each with what was chosen, the costliest first."""
        misses = [
            (_question(game, code), Action(chosen)) for game, code, chosen in self.missed.values()
        ]
        return sorted(misses, key=lambda miss: -Question.cost(*miss))

    def record(self, player: str, question: Question, chosen: Action) -> None:
        is_right, key = chosen is question.spot.answer, question.spot.key
        right, answered = self.scores.get(player, (0, 0))
        self.scores[player] = [right + is_right, answered + 1]
        if not is_right:
            self.missed[key] = [
                urlencode(game_query(question.rules), safe=":"),
                question.code,
                chosen,
            ]
            self.learned = [other for other in self.learned if other != key]

    def merge(self, other: Self) -> None:
        self.scores |= other.scores
        self.missed = other.missed | self.missed
        self.learned = sorted({*self.learned, *other.learned})


def _question(game: str, code: str) -> Question:
    fields = dict(parse_qsl(game))
    rules = house_rules.load(TABLES[fields.pop("table")], fields)
    cards = re.findall("..", code)
    return Question(rules, cards[:-1], cards[-1]) if rules.up_card else Question(rules, cards, None)
