"""Best play on the first two cards from a full shoe: a table's strategy chart, and house edge."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from game.engine.odds.decision import Decision, for_hand, unseen
from game.engine.odds.values import dealer_natural, values
from game.engine.rules import BLACKJACK, Action, Rules

_RANKS = "A234567890"


@dataclass(frozen=True)
class Chart:
    # The dealer's up cards by their points, the ace last. Just 0 where there is no up card.
    ups: tuple[int, ...]
    # For ("hard", total), ("soft", total) and ("pair", points): the actions against each up card,
    # best first.
    rows: dict[tuple[str, int], list[list[Action]]]
    # What best play gains on average, per unit bet.
    edge: float


@functools.lru_cache(maxsize=8)
def chart(rules: Rules) -> Chart:
    """A total's action is the best on average over the two-card hands that make it."""
    worth: dict[tuple[str, int], dict[int, dict[Action, float]]] = defaultdict(
        lambda: defaultdict(lambda: defaultdict(float))
    )
    edge = 0.0
    for decision, chance in _deals(rules):
        ended = dealer_natural(decision) if rules.dealer_checks else 0.0
        if decision.total > BLACKJACK:
            edge -= chance
        elif decision.natural:
            edge += chance * (1 - ended) * values(decision).ev[Action.STAY]
        else:
            ev = values(decision).ev
            edge += chance * ((1 - ended) * max(ev.values()) - ended)
            for action, value in ev.items():
                worth[_row(decision)][decision.up][action] += chance * value
    ups = (*range(2, 11), 1) if rules.hole_card else (0,)
    rows = {
        row: [sorted(worth[row][up], key=worth[row][up].__getitem__, reverse=True) for up in ups]
        for row in sorted(worth)
    }
    return Chart(ups, rows, edge)


def _row(decision: Decision) -> tuple[str, int]:
    if Action.SPLIT in decision.actions:
        return "pair", decision.hand[0]
    return "soft" if decision.soft else "hard", decision.total


def _deals(rules: Rules) -> Iterator[tuple[Decision, float]]:
    """Each opening, with its chance."""
    for up in _RANKS if rules.hole_card else [""]:
        for first, second in itertools.combinations_with_replacement(_RANKS, 2):
            chance, out = 1.0 if first == second else 2.0, up + first + second
            for place, card in enumerate(out):
                left = unseen(rules, out[:place])
                chance *= left[_RANKS.index(card)] / sum(left)
            yield for_hand(rules, [first, second], list(up)), chance
