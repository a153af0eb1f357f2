"""Questions on tags, pairs, the decks left and the true count."""

import itertools
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import TypeVar

from blackjack.cards import DECK, RANK_NAMES, SUIT_NAMES
from blackjack.counting.count import Count, running_count, tag
from blackjack.rules import Rules
from common.numbers import signed
from learn.counting.quiz import Quiz, Topic

_T = TypeVar("_T")
_CHOICES = 5
_GROUPS = {1: "2 to 6 count +1", 0: "7, 8 and 9 count 0", -1: "Tens, faces and aces count −1"}
_FRACTIONS = {0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}


def tags(rules: Rules) -> list[Topic]:
    return [Topic(f"tag {rank}", partial(_tag, rank)) for rank in RANK_NAMES]


def pairs(rules: Rules) -> list[Topic]:
    """By their two tags, in order."""
    return [
        Topic(f"tags {first} {second}", partial(_pair, first, second))
        for first, second in itertools.product(_GROUPS, repeat=2)
    ]


def trays(rules: Rules) -> list[Topic]:
    return [
        Topic(f"tray {rules.decks} {left}", partial(_tray, rules.decks, left))
        for left in _depths(rules.decks)
    ]


def true_counts(rules: Rules) -> list[Topic]:
    return [
        Topic(f"true {sign} {left}", partial(_true_count, sign, left))
        for sign, left in itertools.product((1, -1), _depths(rules.decks))
    ]


def _in_words(decks: float) -> str:
    """Such as "2½"."""
    return f"{int(decks) or ''}{_FRACTIONS[decks % 1]}"


def _tag(rank: str, rng: Random) -> Quiz:
    return Quiz(
        player=[rank + rng.choice(list(SUIT_NAMES))],
        prompt="What is this card's tag?",
        choices=[signed(each) for each in sorted(_GROUPS)],
        answer=signed(tag(rank)),
        reason=f"{_GROUPS[tag(rank)]}.",
    )


def _pair(first: int, second: int, rng: Random) -> Quiz:
    one = rng.choice([card for card in DECK if tag(card) == first])
    cards = [one, rng.choice([card for card in DECK if tag(card) == second and card != one])]
    return Quiz(
        player=cards,
        prompt="What do these two count together?",
        choices=[signed(each) for each in range(-2, 3)],
        answer=signed(running_count(cards)),
        reason=f"{signed(first)} and {signed(second)} make {signed(first + second)}.",
    )


def _tray(decks: int, left: float, rng: Random) -> Quiz:
    """A few cards more or less, as at a table."""
    depths, dealt = _depths(decks), decks - left
    stray = int(depths[0] * len(DECK) / 6)
    return Quiz(
        tray=[round(dealt * len(DECK)) + rng.randint(-stray, stray), decks],
        prompt=f"The shoe began with {_decks(decks)}. How many are left?",
        choices=list(map(_in_words, _around(depths, left, rng))),
        answer=_in_words(left),
        reason=f"Of {_decks(decks)}, {_in_words(dealt)} had gone, which left {_in_words(left)}.",
    )


def _true_count(sign: int, left: float, rng: Random) -> Quiz:
    count = Count(sign * rng.randint(1, max(2, round(5 * left))), round(left * len(DECK)))
    division = f"{signed(count.running)} ÷ {_in_words(left)} is "
    rounded = (
        "" if count.exact == count.true else f"{signed(count.exact, 1)}, which rounds down to "
    )
    return Quiz(
        sign=[f"Running count {signed(count.running)}", f"{_decks(left)} left"],
        prompt="What is the true count?",
        choices=[signed(each) for each in _around(range(-20, 21), count.true, rng)],
        answer=signed(count.true),
        reason=f"{division}{rounded}{signed(count.true)}.",
    )


def _depths(decks: int) -> list[float]:
    """The decks left, by halves, or by quarters in a small shoe."""
    parts = 4 if decks <= 2 else 2
    return [number / parts for number in range(1, decks * parts)]


def _decks(number: float) -> str:
    return f"{_in_words(number)} deck{'s' * (number > 1)}"


def _around(line: Sequence[_T], answer: _T, rng: Random) -> Sequence[_T]:
    """Some neighbours, with the answer at any place among them."""
    first = max(min(line.index(answer) - rng.randrange(_CHOICES), len(line) - _CHOICES), 0)
    return line[first : first + _CHOICES]
