"""A reason for the chart's play that a person can remember.

Its rule is read from the chart itself, as the block of like cells around the hand. So it is true
under any house rules.
"""

import itertools
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from blackjack.odds.chart import Chart, Row
from blackjack.rules import BLACKJACK, Action, Rules
from game.wording import ACTIONS

# The chart's play depends on the same cause within each of these.
_BANDS = {"hard": (range(4, 12), range(12, 17), range(17, 21)), "soft": (range(13, 21),)}
_WEAK_UP_CARDS = {2, 3, 4, 5, 6}
# What is usually doubled or split when the dealer has checked for blackjack.
_RAISED_AFTER_A_PEEK = set(itertools.product([("hard", 11), ("pair", 8), ("pair", 1)], [10, 1]))
NO_INSURANCE = (
    "Decline insurance: it pays 2 to 1, but the dealer has blackjack less than one time in three."
)


@dataclass(frozen=True)
class Block:
    """The chart has `action` for each of these hands against each of these up cards."""

    action: Action
    kind: str
    numbers: list[int]
    ups: list[int]
    # What the chart would sooner do somewhere in the block, were it allowed.
    lacking: Sequence[Action]


def block(chart: Chart, row: Row, up: int, allowed: Collection[Action]) -> Block:
    kind, number = row

    def ranked(n: int, against: int) -> list[Action]:
        return chart.rows[kind, n][chart.ups.index(against)]

    def play(n: int, against: int) -> Action:
        return next(action for action in ranked(n, against) if action in allowed)

    action = play(number, up)
    ups = _run(list(chart.ups), up, lambda other: play(number, other) is action)
    band = next((band for band in _BANDS.get(kind, ()) if number in band), [number])
    rows = [n for n in band if (kind, n) in chart.rows]
    numbers = _run(rows, number, lambda n: all(play(n, other) is action for other in ups))
    firsts = {ranked(n, other)[0] for n in numbers for other in ups}
    lacking = [a for a in (Action.DOUBLE, Action.SURRENDER) if a in firsts - {action}]
    return Block(action, kind, numbers, ups, lacking)


def reason(rules: Rules, chart: Chart, row: Row, up: int, allowed: Collection[Action]) -> str:
    if row[1] == BLACKJACK:
        return "Stand on 21: no hand is higher."
    found = block(chart, row, up, allowed)
    on = " on" if found.action in (Action.STAY, Action.DOUBLE) else ""
    against = _against(found.ups, every=len(found.ups) == len(chart.ups))
    unless = f" when you can't {' or '.join(found.lacking)}" if found.lacking else ""
    rule = f"{ACTIONS[found.action].name}{on} {_hands(found)}{against}{unless}"
    if found.action is Action.HIT and not rules.hole_card and (row, up) in _RAISED_AFTER_A_PEEK:
        return f"{rule}: a dealer's blackjack would take a second bet too, so don't add one."
    return f"{rule}: {_cause(rules, found)}."


def card_name(points: int) -> str:
    return "ace" if points == 1 else str(points)


def _run(line: list[int], start: int, alike: Callable[[int], bool]) -> list[int]:
    first = last = line.index(start)
    while first > 0 and alike(line[first - 1]):
        first -= 1
    while last + 1 < len(line) and alike(line[last + 1]):
        last += 1
    return line[first : last + 1]


def _hands(found: Block) -> str:
    low, high = found.numbers[0], found.numbers[-1]
    if found.kind == "pair":
        return f"a pair of {card_name(low)}s"
    if high == 20:
        return f"{found.kind} {low} or more"
    if low == 4:
        return f"hard {high} or less"
    return f"{found.kind} {_span(str(low), str(high), len(found.numbers))}"


def _against(ups: list[int], *, every: bool) -> str:
    if every:
        return " against any card" if ups[0] else ""
    if ups == [1]:
        return " against an ace"
    return f" against {_span(card_name(ups[0]), card_name(ups[-1]), len(ups))}"


def _span(first: str, last: str, length: int) -> str:
    return first if length == 1 else f"{first} {'or' if length == 2 else 'to'} {last}"


def _cause(rules: Rules, found: Block) -> str:
    card, soft = (
        found.numbers[0],
        found.kind == "soft" or (found.kind, found.numbers) == ("pair", [1]),
    )
    totals = [12 if card == 1 else 2 * card] if found.kind == "pair" else found.numbers
    match found.action:
        case Action.SURRENDER:
            return "playing on loses more than half the bet on average"
        case Action.DOUBLE:
            return "one more card makes you the favourite, so raise the bet"
        case Action.SPLIT if card == 1:
            return "each ace starts a strong hand"
        case Action.SPLIT if card == 8:
            return "16 is the worst total, and 8 is a fair start"
        case Action.SPLIT if set(found.ups) <= _WEAK_UP_CARDS:
            return "the dealer busts often, so put a second bet out"
        case Action.SPLIT:
            return f"two hands that start with {card} do better than one {2 * card}"
        case Action.STAY if found.kind == "pair" and totals[0] >= 17:
            return f"{totals[0]} is too good to break up here"
        case Action.STAY if soft:
            return "another card is more likely to hurt than to help"
        case Action.STAY if totals[0] >= 17:
            return "another card would usually bust you"
        case Action.STAY if set(found.ups) <= _WEAK_UP_CARDS:
            return "the dealer busts often, so don't risk busting first"
        case Action.STAY:
            return "another card is too likely to bust you"
        case _ if rules.soft_aces and (soft or totals[-1] <= 11):
            return "one card can't bust you"
        case _ if found.ups[0] and not set(found.ups) & _WEAK_UP_CARDS:
            return "the dealer will usually make 17 to 21"
        case _ if rules.soft_aces and totals == [12]:
            return "only a ten-value card busts you"
    return "if you stand, you win only when the dealer busts"
