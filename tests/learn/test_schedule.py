"""The order of questions, with no database."""

from itertools import pairwise
from random import Random

import pytest

from benchmarks import learner
from blackjack.odds.chart import basic_strategy
from blackjack.rules import CASINO
from learn.basic.spots import spots_in
from learn.schedule import Schedule

DAY = 740_000


@pytest.fixture(scope="module")
def spots():
    return list(spots_in(CASINO, basic_strategy(CASINO)).values())


def sitting(schedule, spots, rng, count, day=DAY, knows=lambda spot: True):
    asked = []
    for _ in range(count):
        spot = schedule.choose(spots, day, rng)
        right = knows(spot)
        schedule.record(spot, right=right, day=day, rng=rng)
        asked.append((spot, right))
    return asked


@pytest.mark.parametrize("accuracy", [0, 0.3, 0.6, 0.95])
@pytest.mark.parametrize("seed", range(3))
def test_a_miss_returns_within_twenty_questions_but_not_at_once(spots, accuracy, seed):
    rng = Random(seed)
    asked = sitting(Schedule(), spots, rng, 300, knows=lambda spot: rng.random() < accuracy)
    keys = [spot.key for spot, _ in asked]
    misses = [at for at, (_, right) in enumerate(asked[:-20]) if not right]
    assert misses
    assert all(4 <= keys.index(keys[at], at + 1) - at <= 20 for at in misses)


def test_misses_left_in_other_drills_do_not_delay_a_new_one(spots):
    schedule, rng = Schedule(), Random(1)
    for spot in spots[:100]:
        schedule.record(spot, right=False, day=DAY, rng=rng)
    schedule.record(spots[-1], right=False, day=DAY, rng=rng)
    asked = sitting(schedule, spots, rng, 20, knows=lambda spot: False)
    assert spots[-1].key in [spot.key for spot, _ in asked]


def test_a_miss_returns_on_later_days_at_growing_gaps(spots):
    schedule, rng, spot = Schedule(), Random(1), spots[0]
    for right in (False, True):
        schedule.record(spot, right=right, day=DAY, rng=rng)
    days = [0]
    for day in range(60):
        if schedule.due([spot], DAY + day):
            schedule.record(spot, right=True, day=DAY + day, rng=rng)
            days.append(day)
    gaps = [later - earlier for earlier, later in pairwise(days)]
    assert gaps[0] == 1
    assert len(gaps) >= 3
    assert gaps == sorted(set(gaps))


def test_a_miss_is_due_the_next_day_however_often_it_is_then_answered(spots):
    schedule = Schedule()
    for day, right in ((0, True), (3, True), (20, True), (60, False), (60, True), (60, True)):
        schedule.note(spots[0], right=right, day=DAY + day)
    assert schedule.due(spots, DAY + 61) == spots[:1]


def test_fields_from_a_later_version_are_ignored():
    assert Schedule.load({"answered": 3, "new": 1}) == Schedule(answered=3)


def test_what_is_due_comes_before_what_is_new(spots):
    schedule, rng = Schedule(), Random(1)
    first = {spot.key for spot, _ in sitting(schedule, spots, rng, 30)}
    assert not schedule.due(spots, DAY)
    assert {spot.key for spot, _ in sitting(schedule, spots, rng, 30, DAY + 20)} == first


def test_common_and_costly_come_first_and_the_obvious_hardly_at_all(spots):
    asked = [spot for spot, _ in sitting(Schedule(), spots, Random(1), 1000)]
    first, late = (sum(spot.weight for spot in part) for part in (asked[:50], asked[200:250]))
    assert first > 5 * late
    assert sum(spot.is_obvious for spot in asked) < 40
    assert {spot.key for spot in asked} >= {spot.key for spot in spots if not spot.is_obvious}
    assert sum(spot.chance for spot in spots if spot.is_obvious) > 0.4


def test_a_drill_of_one_or_two_plays_goes_on(spots):
    for few in (spots[:1], spots[:2]):
        asked = sitting(Schedule(), few, Random(1), 10, knows=lambda spot: False)
        assert [spot.key for spot, _ in asked].count(few[0].key) == 10 // len(few)


def test_a_date_that_goes_back_loses_nothing(spots):
    schedule = Schedule()
    for day in (DAY, DAY - 1):
        schedule.note(spots[0], right=True, day=day)
    assert schedule.memories[spots[0].key].seen == DAY


def test_the_drill_cuts_the_cost_of_errors_sooner_than_dealing_at_random(spots):
    for seed in range(3):
        drilled, dealt = (
            learner.questions_until(method, spots, 0.25, seed)
            for method in (learner.drilled, learner.dealt)
        )
        assert drilled < dealt / 2
