"""The odds against a plain memoised recursion, and what their caches weigh."""

import itertools
import statistics
from dataclasses import replace
from functools import partial

from benchmarks import report
from benchmarks.processes import megabytes
from blackjack.odds.chart import basic_strategy
from blackjack.odds.decision import Decision
from blackjack.odds.values import expected_values
from blackjack.rules import CASINO, CLASSIC, SIMPLE
from tests.support.recursion import action_values

RANKS = "A234567890"


def run() -> None:
    """Must be the first odds work in its process, for the cold figures."""
    print("Odds, six decks")
    before = megabytes("self")
    report.figure(
        "cold: the first decision, 2,2 against 2", _ms(_time(Decision.for_hand(CASINO, "22", "2")))
    )
    hands = itertools.combinations_with_replacement(RANKS, 2)
    openings = [Decision.for_hand(CASINO, hand, up) for hand in hands for up in RANKS]
    times = [min(_time(decision) for _ in range(3)) for decision in openings]
    spread = f"median {_ms(statistics.median(times))}, worst {_ms(max(times))}"
    report.figure(f"all {len(openings)} openings, warm", spread)
    for rules in (CLASSIC, SIMPLE, CASINO):
        report.figure(f"{rules.name}'s chart", _ms(report.timed(partial(basic_strategy, rules))))
    decision = Decision.for_hand(CASINO, "09", "0")
    for counts in itertools.islice(itertools.product(range(10, 24), repeat=4), 20_000):
        expected_values(replace(decision, unseen=(*counts, *decision.unseen[4:])))
    report.ratio("MB added with every cache full", megabytes("self") - before, "", most=100)
    for hand in ("22", "AA"):
        decision = Decision.for_hand(CASINO, hand, "2")
        fast = statistics.median(_time(decision) for _ in range(21))
        slow = min(report.timed(partial(_recursion, decision)) for _ in range(3))
        name = f"{hand[0]},{hand[1]} against 2: times faster, warm"
        report.ratio(name, slow / fast, f"{_ms(fast)} against {_ms(slow)}", least=50)


def _time(decision: Decision) -> float:
    """Past the cache of answers."""
    return report.timed(partial(expected_values.__wrapped__, decision))


def _recursion(decision: Decision) -> None:
    action_values("casino", decision.hand, decision.up, decision.unseen)


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms"
