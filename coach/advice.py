"""A priced decision, in words that a beginner understands."""

from dataclasses import dataclass

from blackjack.odds.decision import Decision
from blackjack.odds.values import TOLERANCE, Values, expected_values
from blackjack.rules import Action
from game.wording import ACTIONS

# A decision that gives up less than this much of a bet gets this verdict.
_VERDICTS = ((0.02, "Close"), (0.15, "Mistake"), (float("inf"), "Blunder"))


@dataclass(frozen=True)
class Bar:
    action: Action
    value: float
    # Along a track of 200 whose middle is zero.
    x: float
    width: float


@dataclass(frozen=True)
class Advice:
    decision: Decision
    values: Values
    # What the player chose, once they have.
    chosen: Action | None = None

    @property
    def right(self) -> Action:
        """The play to recommend, and to judge others against."""
        return self.values.best

    @property
    def ranked(self) -> list[Action]:
        return sorted(self.values.ev, key=self.values.cost)

    @property
    def bars(self) -> list[Bar]:
        return bars(self.values.ev)

    @property
    def bust_percent(self) -> int | None:
        """Rounded, but never to a certainty that it isn't."""
        if (bust := self.values.bust) is None:
            return None
        return round(100 * bust) if round(bust, 9) in (0, 1) else min(max(round(100 * bust), 1), 99)

    @property
    def sentence(self) -> str:
        best, others = self.right, [action for action in self.ranked if action != self.right]
        ev, order = self.values.ev, ACTIONS[best].advice
        if best in (Action.INSURE, Action.DECLINE):
            if not others:
                return f"{order}: you don't have the chips to insure."
            tens = self.decision.unseen[9] / sum(self.decision.unseen)
            return (
                f"{order}: insurance is worth it when over a third of the unseen cards count 10, "
                f"and now {tens:.1%} do."
            )
        outlook = f"{order}: over 100 hands like this you would {_per_hundred(ev[best])}"
        if not others:
            return f"{outlook}."
        other = ACTIONS[others[0]].doing
        if _per_hundred(ev[best]) == _per_hundred(ev[others[0]]):
            return f"{outlook}, and {other} is almost as good."
        return f"{outlook}; {other} would {_per_hundred(ev[others[0]])}."

    @property
    def cost(self) -> float:
        cost = self.values.ev[self.right] - self.values.ev[self.chosen] if self.chosen else 0.0
        return cost if cost > TOLERANCE else 0.0

    @property
    def is_mistake(self) -> bool:
        """A close play is none."""
        return self.cost >= _VERDICTS[0][0]

    @property
    def verdict(self) -> str:
        return next(word for under, word in _VERDICTS if self.cost < under) if self.cost else "Best"

    @property
    def comment(self) -> str:
        """On the choice. It knows nothing of the card that came next."""
        assert self.chosen
        chosen, best = ACTIONS[self.chosen].doing.capitalize(), ACTIONS[self.right].doing
        if not self.cost:
            return f"{chosen}{self._spot} was the right choice."
        share = f"{self.cost:.0%}" if self.cost >= 0.01 else "under 1%"
        return f"{chosen}{self._spot} gave up {share} of a bet: {best} was better."

    @property
    def _spot(self) -> str:
        if Action.DECLINE in self.decision.actions:
            return ""
        if Action.SPLIT in (self.chosen, self.right):
            card = self.decision.hand[0]
            return f" with two {'ace' if card == 1 else card}s"
        return f" on {'soft ' * self.decision.soft}{self.decision.total}"

    def as_json(self) -> dict[str, object]:
        return {"best": self.values.best, "ev": self.values.ev, "bust": self.values.bust}


def bars(ev: dict[Action, float]) -> list[Bar]:
    """The best first."""
    scale = 100 / max(1, *map(abs, ev.values()))
    ranked = sorted(ev.items(), key=lambda pair: -pair[1])
    return [Bar(action, v, 100 + scale * min(v, 0), scale * abs(v)) for action, v in ranked]


def advise(decision: Decision, chosen: Action | None = None) -> Advice:
    """By the cards really left, with no chart."""
    return Advice(decision, expected_values(decision), chosen)


def _per_hundred(value: float) -> str:
    bets = round(100 * value)
    if bets == 0:
        return "about break even"
    return f"{'win' if bets > 0 else 'lose'} about {abs(bets)} bet{'s' * (abs(bets) > 1)}"
