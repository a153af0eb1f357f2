"""A simulated learner who forgets. Does the drill beat random deals, and is a trip's pace right?

The learner shares nothing with FSRS. They recall a play with a chance that halves each half-life
since they last met it, and otherwise guess. Both methods show the right play after every answer.
"""

import statistics
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from random import Random

from benchmarks import report
from blackjack.odds.chart import basic_strategy
from blackjack.rules import CASINO, Action
from learn import trip
from learn.basic import exam
from learn.basic.spots import Spot, spots_in
from learn.schedule import Schedule
from learn.standing import SITTING

DAYS, SEEDS = 14, 20
_LONGEST_DAYS = 200
_FIRST_DAY = date(2030, 1, 1).toordinal()
# In days. A first sight of a play gives this half-life, and each later one multiplies it.
_FIRST_HALF_LIFE = 2.0
_SAME_DAY_GAIN, _LATER_GAIN, _GAIN_AFTER_A_MISS = 1.3, 3.0, 1.5
# A guess copies the dealer this often, and is otherwise any legal action.
_COPIES_DEALER = 0.7


class Learner:
    def __init__(self) -> None:
        # For each play: its half-life, and the day that it was last met.
        self.met: dict[str, tuple[float, int]] = {}

    def errors(self, spot: Spot, day: int) -> dict[Action, float]:
        """The chance of each wrong action. No one gets an obvious play wrong."""
        half_life, seen = self.met.get(spot.key, (0, 0))
        recall = 1 if spot.is_obvious else 0.5 ** ((day - seen) / half_life) if half_life else 0
        kind, number = spot.row
        total = 2 * number if kind == "pair" else number
        copied = Action.HIT if total < 17 else Action.STAY
        at_random = (1 - _COPIES_DEALER) / (len(spot.costs) + 1)
        return {a: (1 - recall) * (at_random + _COPIES_DEALER * (a is copied)) for a in spot.costs}

    def answer(self, spot: Spot, day: int, rng: Random) -> bool:
        right = rng.random() >= sum(self.errors(spot, day).values())
        half_life, seen = self.met.get(spot.key, (0, 0))
        gain = _SAME_DAY_GAIN if seen == day else _LATER_GAIN if right else _GAIN_AFTER_A_MISS
        self.met[spot.key] = (half_life * gain or _FIRST_HALF_LIFE, day)
        return right

    def cost(self, spots: Sequence[Spot], day: int) -> float:
        """Of their errors, in bets a round."""
        return sum(
            spot.chance * chance * spot.costs[action]
            for spot in spots
            for action, chance in self.errors(spot, day).items()
        )


Method = Callable[[Sequence[Spot], Random], Iterator[float]]


def drilled(spots: Sequence[Spot], rng: Random) -> Iterator[float]:
    """The cost of errors on the morning after each sitting."""
    learner, schedule = Learner(), Schedule()
    for day in range(_FIRST_DAY, _FIRST_DAY + _LONGEST_DAYS):
        for _ in range(SITTING):
            spot = schedule.choose(spots, day, rng)
            schedule.record(spot, right=learner.answer(spot, day, rng), day=day, rng=rng)
        yield learner.cost(spots, day + 1)


def dealt(spots: Sequence[Spot], rng: Random) -> Iterator[float]:
    """The same, with each decision as often as it comes at a table."""
    learner = Learner()
    for day in range(_FIRST_DAY, _FIRST_DAY + _LONGEST_DAYS):
        for spot in rng.choices(spots, [spot.chance for spot in spots], k=SITTING):
            learner.answer(spot, day, rng)
        yield learner.cost(spots, day + 1)


def questions_until(method: Method, spots: Sequence[Spot], share: float, seed: int) -> int:
    """Until errors cost `share` of what they did at the start."""
    goal = share * Learner().cost(spots, _FIRST_DAY)
    costs = enumerate(method(spots, Random(seed)), 1)
    return SITTING * next((days for days, cost in costs if cost <= goal), _LONGEST_DAYS)


def score_on_trip(spots: Sequence[Spot], days: int, share: float, seed: int) -> tuple[int, float]:
    """The first pace that Learn gives a beginner, and their expected score in a test on the day.

    They keep to `share` of that pace. With 0, they do each day what Learn then says.
    """
    rng, learner, schedule = Random(seed), Learner(), Schedule(trip=_FIRST_DAY + days)
    first = trip.pace(spots, schedule, _FIRST_DAY)
    for day in range(_FIRST_DAY, schedule.trip):
        for _ in range(round(share * first) or trip.pace(spots, schedule, day)):
            spot = schedule.choose(spots, day, rng)
            schedule.record(spot, right=learner.answer(spot, day, rng), day=day, rng=rng)
    asked = exam.paper(spots, schedule, rng)
    return first, sum(1 - sum(learner.errors(spot, schedule.trip).values()) for spot in asked)


def _trips(spots: Sequence[Spot]) -> None:
    passing = exam.LENGTH - exam.READY
    for days in (7, 14, 28, 56):
        for name, share in (
            ("as told each day", 0),
            ("at the first pace", 1),
            ("at 60% of it", 0.6),
        ):
            paces, scores = zip(
                *(score_on_trip(spots, days, share, seed) for seed in range(SEEDS)), strict=True
            )
            least, most = (0, passing) if 0 < share < 1 else (passing, None)
            detail = f"from {paces[0]} a day; {min(scores):.1f} to {max(scores):.1f}"
            report.ratio(
                f"score after {days} days, {name}",
                statistics.median(scores),
                detail,
                least=least,
                most=most,
            )


def run() -> None:
    print(f"A simulated learner at the Casino: {SITTING} questions a day, medians of {SEEDS} seeds")
    spots = list(spots_in(CASINO, basic_strategy(CASINO)).values())
    report.figure("errors at the start", f"{Learner().cost(spots, _FIRST_DAY):.2%} of a bet")
    for method in (drilled, dealt):
        runs = (method(spots, Random(seed)) for seed in range(SEEDS))
        cost = statistics.median([next(run) for _ in range(DAYS)][-1] for run in runs)
        report.figure(f"after {DAYS} days, {method.__name__}", f"{cost:.2%} of a bet")
    for share in (0.5, 0.25, 0.1):
        drill, deal = (
            statistics.median(questions_until(method, spots, share, seed) for seed in range(SEEDS))
            for method in (drilled, dealt)
        )
        name = f"questions to {share:.0%} of it, drilled against dealt"
        report.ratio(name, drill / deal, f"{drill:.0f} against {deal:.0f}", most=0.9)
    _trips(spots)
