"""What a split is worth: the better of splitting once, and resplitting whenever allowed.

Every split hand is played by one strategy: the best with just the pair out of the shoe. Under a
fixed strategy, the cards that other hands draw don't change a hand's value. Only the second cards
matter, because a pair card among them adds a hand. And a shoe less a card that is known *not* to
be a pair card is, on average, the shoe as it was, minus the case in which that card is one. So the
value is a weighted sum of one hand's values with 0, 1, 2 ... more pair cards gone. This is the
"CDP1" method of Eric Farmer's analyser.
"""

import functools
import math
from collections.abc import Iterator

import numpy as np

from blackjack.odds.dealer import Removed, chance_in_order
from blackjack.odds.draws import POINTS, Floats, Ints, player_draws
from blackjack.odds.play import Deals, play, totals_after
from blackjack.rules import BLACKJACK

# A hand's second card is a pair card, or another.
_PAIR, _OTHER = 0, 1


def split(deals: Deals, card: int, *, hands: int, doubles: bool) -> Floats:
    """For each deal, whose shoe lacks both of the pair. The gain is a joint one, as in `play`."""
    weights = _weights(2 if card == 1 and not deals.rules.resplits_aces else hands)
    ends, bets = _strategy(deals, card, doubles and deals.rules.doubles_after_split)
    values = np.empty(len(deals.ups))
    for n in range(len(values)):
        deal = Deals(deals.rules, deals.ups[n : n + 1], deals.shoes[n : n + 1])
        gains = _hand_gains(deal, card, ends[n], bets[n], levels=len(weights))
        values[n] = max(2 * gains[0].sum(), (weights * gains).sum())
    return values


def _hand_gains(deal: Deals, card: int, ends: Floats, bets: Ints, levels: int) -> Floats:
    """[pair cards gone, _PAIR or _OTHER]: one hand's gain, times the chance that they are gone."""
    shoe, is_pair = deal.shoes[0], card == POINTS
    gone = np.arange(levels)[:, None, None] * is_pair

    rows = np.flatnonzero(ends.any(axis=0))
    sets, removed = _with_pair_cards(card, levels, ends.shape[1])
    at = (np.arange(levels)[:, None] * ends.shape[1] + rows).ravel()
    drawn, totals = sets[at], np.tile(totals_after(deal.rules, card, card == 1)[rows], levels)
    (stays,) = deal.returns(deal.left(drawn), removed.only(at), totals)
    returns = chance_in_order(shoe, drawn) * stays
    back = returns.reshape(levels, -1) @ ends[:, rows].T

    seconds = (gone + np.eye(10, dtype=np.int64)).reshape(-1, 10)
    stakes = chance_in_order(shoe, seconds) * deal.stakes(deal.left(seconds))[0]
    staked = (stakes.reshape(levels, -1) * bets) @ np.array([is_pair, ~is_pair]).T
    return np.asarray(back - staked)


@functools.cache
def _with_pair_cards(card: int, levels: int, rows: int) -> tuple[Ints, Removed]:
    """The first draws, then the same with one more pair card gone, and so on."""
    gone = np.arange(levels)[:, None, None] * (card == POINTS)
    sets = (gone + player_draws().counts[:rows]).reshape(-1, 10)
    return sets, Removed.of(sets)


def _strategy(deals: Deals, card: int, doubles: bool) -> tuple[Floats, Ints]:
    """How a split hand is played.

    [deal, _PAIR or _OTHER, draw]: the orders of the cards in which it ends on that draw, times its
    bet. [deal, second card]: that bet.
    """
    draws, totals = player_draws(), totals_after(deals.rules, card, card == 1)
    seconds, rows = draws.after[0], len(totals)
    hits = np.zeros((len(deals.ups), rows), dtype=bool)
    doubled = hits[:, seconds]
    if card != 1:
        best = play(deals, card, 0)
        hits = best.hit > best.stay
        allowed = [
            doubles and deals.rules.may_double(t, soft=t != card + c)
            for c, t in enumerate(totals[seconds], 1)
        ]
        doubled = allowed & (best.double > np.maximum(best.hit, best.stay))[:, seconds]

    # The last column takes every bust.
    after = np.where(
        (draws.after[:rows] < 0) | (draws.after[:rows] >= rows), rows, draws.after[:rows]
    )
    playing, ends = np.zeros((2, len(deals.ups), 2, rows + 1))
    for second, row in enumerate(seconds):
        kind = _PAIR if second + 1 == card else _OTHER
        playing[:, kind, row] = ~doubled[:, second]
        ends[:, kind, after[row]] += 2 * doubled[:, second, None]
    for level in range(1, BLACKJACK - card + 1):
        at = slice(draws.starts[level], draws.starts[level + 1])
        hitting = playing[:, :, at] * hits[:, None, at]
        ends[:, :, at] += playing[:, :, at] - hitting
        for value in range(min(10, BLACKJACK - card - level)):
            playing[:, :, after[at, value]] += hitting
    return ends[:, :, :rows], 1 + doubled


@functools.cache
def _weights(hands: int) -> Floats:
    """[pair cards gone, _PAIR or _OTHER]: how often that hand counts in a split to `hands`."""
    weights = np.zeros((2 * hands - 3, 2))

    def add(kind: int, pairs: int, others: int, times: int) -> None:
        for more in range(others + 1):
            weights[pairs + more, kind] += times * (-1) ** more * math.comb(others, more)

    for pairs, others, waiting in _second_cards(hands, 0, 0):
        if others:
            add(_OTHER, pairs, others - 1, others)
        if waiting:
            add(_PAIR, pairs, others, waiting)
            add(_OTHER, pairs, others, waiting)
    return weights


def _second_cards(hands: int, pairs: int, others: int) -> Iterator[tuple[int, int, int]]:
    """Each way that resplitting can end: pair cards drawn, others drawn, and hands waiting."""
    waiting = 2 + pairs - others
    if not waiting or 2 + pairs == hands:
        yield pairs, others, waiting
    else:
        yield from _second_cards(hands, pairs + 1, others)
        yield from _second_cards(hands, pairs, others + 1)
