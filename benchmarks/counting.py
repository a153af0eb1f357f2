"""Hi-Lo: the time that indices take, and its worth against rounds that the engine plays."""

import math
import statistics
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from random import Random

from benchmarks import report
from blackjack import house_rules
from blackjack import round as engine
from blackjack.cards import DECK, points
from blackjack.counting import worth
from blackjack.counting.count import Count
from blackjack.counting.indices import HiLo
from blackjack.counting.ramp import USUAL, step
from blackjack.odds.chart import basic_strategy
from blackjack.odds.decision import Decision, unseen_cards
from blackjack.rules import CASINO, Rules
from game.house_wording import PRESETS, title

_GAMES = [CASINO, *(p.rules for p in PRESETS if p.name in ("Double deck", "Las Vegas 6:5"))]
_RUNS, _ROUNDS_A_RUN = 8, 250_000


def counted_rounds(hilo: HiLo, seed: int) -> Iterator[tuple[int, float]]:
    """Each round's true count and net, for one who plays by the indices and the usual ramp."""
    rules, rng = hilo.rules, Random(seed)
    while True:
        shoe, gone = rng.sample(DECK * rules.decks, len(DECK) * rules.decks), [0] * 10
        while not engine.needs_shuffle(rules, shoe):
            true = Count.of(unseen_cards(rules, gone=gone)).true
            round_ = engine.deal(rules, shoe, USUAL.bet(true))
            while not round_.over:
                decision = Decision.in_round(round_, gone)
                round_ = engine.act(round_, hilo.play(decision, Count.of(decision.unseen).true))
            yield true, float(round_.net)
            for card in shoe[: round_.drawn]:
                gone[points(card) - 1] += 1
            shoe = shoe[round_.drawn :]


def _play(rules: Rules, seed: int) -> Counter[tuple[int, float]]:
    return Counter(islice(counted_rounds(HiLo(rules), seed), _ROUNDS_A_RUN))


def run() -> None:
    print("Hi-Lo")
    _time_indices()
    for rules in _GAMES:
        with ProcessPoolExecutor() as pool:
            played: Counter[tuple[int, float]] = sum(
                pool.map(partial(_play, rules), range(_RUNS)), Counter()
            )
        _compare(rules, played)


def _time_indices() -> None:
    ratios = []
    for decks in range(1, 9):
        rules = house_rules.from_fields({"decks": decks, "hands": 3})
        works = partial(_indices, rules), partial(basic_strategy.__wrapped__, rules)
        turns = [[report.timed(work) for work in works] for _ in range(5)]
        ratios.append(statistics.median(indices / one_chart for indices, one_chart in turns))
    detail = f"the worst of 1 to 8 decks; the median {statistics.median(ratios):.2f}"
    report.ratio("new indices, against the chart", max(ratios), detail, most=5)


def _indices(rules: Rules) -> object:
    return HiLo(rules, basic_strategy.__wrapped__).indices


def _compare(rules: Rules, played: Counter[tuple[int, float]]) -> None:
    hilo, rounds = HiLo(rules), played.total()
    said = worth.worth(hilo, USUAL)
    mean = sum(net * n for (_, net), n in played.items()) / rounds
    deviation = math.sqrt(sum((net - mean) ** 2 * n for (_, net), n in played.items()) / rounds)
    error = deviation / math.sqrt(rounds)
    print(f"{title(rules)}, bets of {USUAL.bets[0]} to {USUAL.bets[-1]}: {rounds:,} rounds")
    detail = f"{100 * said.mean:.1f} against {100 * mean:.1f} ± {100 * error:.1f} in 100 rounds"
    report.ratio("the win: standard errors out", abs(said.mean - mean) / error, detail, most=3)
    detail = f"{10 * said.deviation:.0f} against {10 * deviation:.0f} in 100 rounds"
    report.ratio("its deviation: % out", 100 * abs(said.deviation / deviation - 1), detail, most=5)
    seen = [0] * len(USUAL.bets)
    for (true, _), n in played.items():
        seen[step(true)] += n
    shares = zip(worth.by_step(hilo), seen, strict=True)
    worst = max(abs(share - n / rounds) for (share, _), n in shares)
    report.ratio("a count's share of rounds: points out", 100 * worst, "at worst", most=2)
