"""The rules of a round again, on plain numbers, for Numba to compile.

Tests hold it to `round.py`, round by round. A card is its points, a hand is as in `plays.py`, and
every bet is BET, so that payouts are whole. The ramp is applied to the tally afterwards.

Numba's cache watches only this file. Touch it after changing anything that it imports.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from blackjack.cards import DECK
from blackjack.counting import plays
from blackjack.counting.count import COUNTS
from blackjack.counting.plays import BASIC, DOUBLE, HIT, INSURE, SPLIT, SURRENDER, TOTALS, Plays
from blackjack.odds.draws import Floats, Ints
from blackjack.rules import BLACKJACK, MAX_DECKS, MAX_HANDS

Cards = NDArray[np.uint8]
# One word: the state of the random number generator.
Generator = NDArray[np.uint64]

BET = 10
# For each of COUNTS: the rounds, the sum of their nets, and the sum of the nets' squares.
TALLY = 3, len(COUNTS)
_LOWEST, _HIGHEST = int(COUNTS[0]), int(COUNTS[-1])

# By the cards unseen. Multiplying by this is quicker than dividing.
_PER_DECK = len(DECK) / np.arange(MAX_DECKS * len(DECK) + 1).clip(1)
_HALF = np.uint64(32)
_Function = TypeVar("_Function", bound=Callable[..., object])


def _inlined(function: _Function) -> _Function:
    """Without `_nrt=False`, a third of the time goes on counting references to the arrays."""
    options: dict[str, Any] = {"forceinline": True, "error_model": "numpy", "_nrt": False}
    return cast(_Function, njit(function, **options))


_with_card = _inlined(plays.with_card)


class Table(NamedTuple):
    shoe_size: int
    retire_at: int
    # The counter has the last. The others play basic strategy.
    seats: int
    hole_card: bool
    natural_pays: int
    # By a card's points.
    tags: Floats
    plays: Plays


class Scratch(NamedTuple):
    # The running count before each card of the shoe.
    running: Floats
    # The total and the bet of each of a seat's hands that wait for the dealer.
    waiting: Ints
    # For each round of a shoe: its place in COUNTS, its net, and where it ended.
    log: Ints


@njit(nogil=True, cache=True)
def play(table: Table, cards: Cards, seed: np.uint64, rounds: int) -> Ints:
    tally, generator = np.zeros(TALLY, np.int64), np.array([seed])
    scratch = new_scratch(table.shoe_size)
    while rounds:
        _shuffle(cards, 0, table.shoe_size, generator)
        played = min(play_shoe(table, cards, generator, scratch), rounds)
        for n in range(played):
            count, net = scratch.log[n, 0], scratch.log[n, 1]
            tally[0, count] += 1
            tally[1, count] += net
            tally[2, count] += net * net
        rounds -= played
    return tally


@njit(cache=True)
def new_scratch(size: int) -> Scratch:
    waiting, log = np.zeros((MAX_HANDS, 2), np.int64), np.zeros((size, 3), np.int64)
    return Scratch(np.zeros(size + 1), waiting, log)


@_inlined
def play_shoe(table: Table, cards: Cards, generator: Generator, scratch: Scratch) -> int:
    """Logs each round up to the cut, and gives their number."""
    size, running = table.shoe_size, 0.0
    for at in range(size):
        running += table.tags[cards[at]]
        scratch.running[at + 1] = running
    start, played, is_refilled = 0, 0, False
    while size - start > table.retire_at:
        net, end = _play_round(table, cards, scratch, start)
        if end > size and not is_refilled:
            # The shoe ran out. Put the shuffled discards behind it, and play that round again.
            for at in range(start):
                cards[size + at] = cards[at]
            _shuffle(cards, size, start, generator)
            is_refilled = True
            continue
        scratch.log[played, 0] = _place(scratch.running[start], size - start)
        scratch.log[played, 1] = net
        scratch.log[played, 2] = end
        start, played = end, played + 1
    return played


@_inlined
def _play_round(table: Table, cards: Cards, scratch: Scratch, start: int) -> tuple[int, int]:
    """The counter's net, and the place of the next card."""
    up, dealt = cards[start], start + 1 + table.hole_card
    dealer = _with_card(_with_card(0, up), cards[start + 1] * table.hole_card)
    at = dealt + 2 * table.seats
    is_insured = (
        up == 1 and table.plays.insurance[_count(table, cards, scratch, start, at)] == INSURE
    )

    needs_total = any_natural = is_natural = False
    net = waiting = 0
    for seat in range(table.seats):
        first, second = cards[dealt + seat], cards[dealt + table.seats + seat]
        is_natural = TOTALS[_with_card(_with_card(0, first), second)] == BLACKJACK
        if is_natural or TOTALS[dealer] == BLACKJACK:
            net, waiting = -BET, 0
        else:
            is_counter = seat == table.seats - 1
            net, waiting, at = _turn(table, cards, scratch, start, at, first, second, is_counter)
        any_natural |= is_natural
        needs_total |= waiting > 0

    if not table.hole_card and (needs_total or any_natural or is_insured):
        dealer, at = _with_card(dealer, cards[at]), at + 1
    has_natural = TOTALS[dealer] == BLACKJACK
    while needs_total and table.plays.dealer[dealer] == HIT:
        dealer, at = _with_card(dealer, cards[at]), at + 1

    to_beat = TOTALS[dealer] * (TOTALS[dealer] <= BLACKJACK) + has_natural
    for n in range(waiting):
        total, bet = scratch.waiting[n, 0], scratch.waiting[n, 1]
        net += bet * ((total > to_beat) - (total < to_beat))
    if is_natural:
        net = 0 if has_natural else table.natural_pays
    if is_insured:
        net += BET if has_natural else -BET // 2
    return net, at


@_inlined
def _turn(
    table: Table,
    cards: Cards,
    scratch: Scratch,
    start: int,
    at: int,
    first: int,
    second: int,
    is_counter: bool,
) -> tuple[int, int, int]:
    """Gives the seat's net so far, how many of its hands wait, and the next card's place."""
    up, hands, done, net, waiting = cards[start], 1, 0, 0, 0
    while True:
        count = _count(table, cards, scratch, start, at) if is_counter else BASIC
        action = table.plays.opening[hands, first, second, up, count]
        if action == SPLIT:
            hands += 1
        else:
            hand, bet = _with_card(_with_card(0, first), second), BET
            if action == DOUBLE:
                hand, bet, at = _with_card(hand, cards[at]), 2 * BET, at + 1
            while action == HIT:
                hand, at = _with_card(hand, cards[at]), at + 1
                count = _count(table, cards, scratch, start, at) if is_counter else BASIC
                action = table.plays.later[hand, up, count]
            if action == SURRENDER:
                net -= BET // 2
            elif TOTALS[hand] > BLACKJACK:
                net -= bet
            else:
                scratch.waiting[waiting, 0] = TOTALS[hand]
                scratch.waiting[waiting, 1] = bet
                waiting += 1
            done += 1
            if done == hands:
                return net, waiting, at
        second, at = cards[at], at + 1


@_inlined
def _count(table: Table, cards: Cards, scratch: Scratch, start: int, at: int) -> int:
    """In mid-round, as a place in `Plays`. Once the shoe has run out there is no count."""
    if at >= table.shoe_size:
        return BASIC
    hidden = table.tags[cards[start + 1] * table.hole_card]
    return _place(scratch.running[at] - hidden, table.shoe_size - at + table.hole_card)


@_inlined
def _place(running: float, unseen: int) -> int:
    """The small addition keeps a whole count from being rounded down to the one below."""
    above_lowest = running * _PER_DECK[np.uint64(unseen)] + (1e-9 - _LOWEST)
    return int(min(max(above_lowest, 0.0), _HIGHEST - _LOWEST))


@_inlined
def _shuffle(cards: Cards, start: int, size: int, generator: Generator) -> None:
    """Fisher-Yates, with Steele, Lea and Flood's SplitMix64 generator."""
    state, word, first = generator[0], np.uint64(0), np.uint64(start)
    for done in range(size - 1):
        if done % 2 == 0:  # Each half of a word picks a card.
            state += np.uint64(0x9E3779B97F4A7C15)
            word = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
            word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
            word ^= word >> np.uint64(31)
        left = np.uint64(size - done)
        last, other = left - np.uint64(1), (word >> _HALF) * left >> _HALF
        cards[first + last], cards[first + other] = cards[first + other], cards[first + last]
        word <<= _HALF
    generator[0] = state
