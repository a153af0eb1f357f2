"""How a finished attempt went, beside the chart and beside everyone else."""

import functools
from dataclasses import dataclass
from datetime import date
from typing import Any

from blackjack.cards import Card
from blackjack.round import Round
from blackjack.rules import Action, Rules
from coach.advice.advice import Advice
from daily import play
from daily.hands import HANDS
from daily.models import Attempt, Day
from learn.basic.spots import spots


@dataclass(frozen=True)
class HandResult:
    cards: tuple[Card, ...]
    up: Card
    # The chart's first play, and that of the player's own game if it is another.
    play: Action
    own_play: Action | None
    # Each with the round as it stood.
    mistakes: list[tuple[Round, Advice]]
    # Of the others who have finished, if any have.
    percent_right: int | None


@dataclass(frozen=True)
class Result:
    day: Day
    attempt: Attempt
    # The date's address.
    url: str

    @functools.cached_property
    def par(self) -> int:
        return play.par(self.day)

    @property
    def others(self) -> int:
        return self.day.finished - 1

    @property
    def share(self) -> str:
        """It names no card and no play."""
        when, marks = date.fromisoformat(self.day.date), self.attempt.marks
        return (
            f"Open Shoe daily hands, {when.day} {when:%B %Y}: {self.attempt.right}/{HANDS}\n"
            f"{''.join('✅' if right else '❌' for right in marks)}\n{self.url}"
        )

    def hands(self, game: Rules) -> list[HandResult]:
        return [self._hand(hand, game) for hand in range(HANDS)]

    def feeds_drill(self, game: Rules) -> bool:
        return any(spot.key in spots(game) for spot in play.missed_spots(self.day, self.attempt))

    def as_json(self) -> dict[str, Any]:
        attempt = self.attempt
        return {"right": attempt.right, "net": attempt.net(), "par": self.par, "share": self.share}

    def _hand(self, hand: int, game: Rules) -> HandResult:
        dealt = play.states(self.day, self.attempt, hand)[0]
        cards, up = dealt.hand.cards, dealt.dealer.cards[0]
        here, own = (play.play_under(rules, dealt) for rules in (play.RULES, game))
        mistakes = play.mistakes(self.day, self.attempt, hand)
        others_missed = self.day.missed.get(str(hand), 0) - bool(mistakes)
        percent = round(100 - 100 * others_missed / self.others) if self.others > 0 else None
        return HandResult(cards, up, here, None if own is here else own, mistakes, percent)
