"""Questions on the most valuable indices, with a count just above or just below."""

from collections.abc import Iterator
from functools import partial
from random import Random

from blackjack.counting.curves import INSURANCE
from blackjack.counting.indices import HiLo, Index
from blackjack.rules import Action, Rules
from coach.models import StoredChart
from coach.strategy import indices
from coach.strategy.charts import cell_key
from common.numbers import signed
from learn.basic.questions import cards_for
from learn.basic.spots import Points, decision_for, spots
from learn.counting.quiz import Quiz, Topic

# A question's count is within this many of the index, on its side.
_NEAR = 2


def index_plays(rules: Rules) -> list[Topic]:
    hilo = StoredChart.objects.hilo(rules)
    return [
        Topic(
            f"index {cell_key(index.row, index.up)} {index.action} {index.at} {play}",
            partial(_question, hilo, index, play),
            index.gain,
        )
        for index in hilo.indices[: indices.TOP]
        for play in (index.action, index.instead_of)
    ]


def _question(hilo: HiLo, index: Index, play: Action, rng: Random) -> Quiz:
    if index.row == INSURANCE:
        hand: Points = (10, rng.randint(2, 10))
        count, actions = rng.choice(_counts(index, play)), [Action.INSURE, Action.DECLINE]
    else:
        cases = list(_cases(hilo, index, play))
        ((hand, count, _),) = rng.choices(cases, [chance for *_, chance in cases])
        actions = list(decision_for(hilo.rules, hand, index.up).actions)
    *player, dealer = cards_for((*hand, index.up), rng)
    return Quiz(
        player=player,
        dealer=[dealer],
        prompt=f"The true count is {signed(count)}. What is the right play?",
        choices=[action.value for action in actions],
        answer=play.value,
        reason=f"The count was {signed(count)}. {indices.name(index)}: {indices.rule(index)}.",
        is_play=True,
    )


def _counts(index: Index, play: Action) -> range:
    first = index.at if play is index.action else index.at - _NEAR
    return range(first, first + _NEAR)


def _cases(hilo: HiLo, index: Index, play: Action) -> Iterator[tuple[Points, int, float]]:
    """The hands that this index settles, each with a count and its chance."""
    cell = cell_key(index.row, index.up)
    for spot in (spot for spot in spots(hilo.rules).values() if spot.cell == cell):
        for hand, chance in spot.hands.items():
            decision = decision_for(hilo.rules, hand, index.up)
            sides = [hilo.play(decision, at) for at in (index.at - 1, index.at)]
            for count in _counts(index, play):
                if sides == [index.instead_of, index.action] and hilo.play(decision, count) is play:
                    yield hand, count, chance
