"""Whatever two devices have learned, signing in loses none of it and makes none of it worse."""

import functools
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from bson import ObjectId

from blackjack import house_rules
from blackjack.rules import CASINO
from game.models import Session
from learn import merging
from learn.basic.exam import LENGTH, Exam
from learn.basic.spots import spots
from learn.counting import countdown
from learn.models import Learner
from learn.schedule import Schedule
from tests.support.student import wrong_play

pytestmark = pytest.mark.django_db
TABLES = [CASINO, house_rules.from_fields({"soft17": "hit"})]


@functools.cache
def paper(rules):
    """Shuffled, it stands in for a new one."""
    return Exam.new(rules, Schedule(), 0, Random(0))


class Device:
    """A learner, and the times of their right answers and misses."""

    def __init__(self):
        self.learner, self.answers = Learner(player=ObjectId(), version=1), []
        self.game = {}

    def answer(self, now, rng):
        spot, right = rng.choice(list(spots(CASINO).values())[:4]), rng.random() < 0.75
        self.learner.schedule.note(spot, right=right, day=now.toordinal(), at=now.timestamp())
        self.learner.practise(now.toordinal(), hands=1)
        self.answers.append((now.timestamp(), spot.key, right))

    def lesson(self, now, rng):
        self.learner.lessons[rng.choice(["cards", "soft"])] = rng.choice(["done", "skipped"])

    def pick(self, now, rng):
        self.game = house_rules.to_fields(rng.choice(TABLES))

    def test(self, now, rng):
        rules, misses = house_rules.game(self.game), rng.choice([0, 3, 9])
        questions = rng.sample(paper(rules).questions, LENGTH)
        wrong = [wrong_play(rules, each.player, each.dealer) for each in questions[:misses]]
        answers = [*wrong, *(each.spot.answer for each in questions[misses:])]
        exam = Exam(rules, questions, answers[: rng.choice([0, 10, 45, 50, 50])], now.toordinal())
        if exam.is_over:
            self.learner.keep_results([exam.dump(), *self.learner.results])
        else:  # An earlier one stays, as after an earlier merge.
            self.learner.keep_unfinished([exam.dump(), *unfinished(self.learner)])

    def count(self, now, rng):
        run = countdown.start(rng, now - timedelta(seconds=rng.randrange(30, 36)))
        action = countdown.quiz(run).answer if rng.random() < 0.8 else "wrong"
        record = self.learner.countdown | {"run": run}
        self.learner.countdown = countdown.finished(record, action, now)


def two_devices(rng):
    """They take turns at random, often on the same day."""
    devices, now = [Device(), Device()], datetime(2031, 3, 3, tzinfo=UTC)
    events = [Device.answer, Device.test, Device.count, Device.lesson, Device.pick]
    for event in rng.choices(events, [20, 4, 4, 2, 1], k=rng.randrange(60)):
        now += timedelta(days=rng.choice([0] * 7 + [1, 2, 12]), minutes=1)
        event(rng.choice(devices), now, rng)
    return devices


def unfinished(learner):
    return [exam for exam in (learner.exam, *learner.paused) if exam]


def score(learner, rules):
    result = learner.result_for(rules)
    return Exam.load(result).score if result else -1


def handed_over(guest, heir):
    guest.save()
    merging.hand_over(guest.player, heir)
    assert not Learner.objects.read(guest.player).version
    return Learner.objects.read(heir)


def game_of(learner):
    return Session.objects.read_game(learner.player)


def stored(device):
    Session.objects.open(
        str(device.learner.player), {}, _id=device.learner.player, game=device.game
    )
    device.learner.repetition = device.learner.schedule.dump()
    device.learner.save()
    return Learner.objects.read(device.learner.player)


def progress(learner):
    return learner.as_document() | {"version": None, "merged": None, "game": game_of(learner)}


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_lost_or_made_worse_and_a_repeat_changes_nothing(seed):
    rng = Random(seed)
    for _ in range(25):
        check_merge(two_devices(rng))


def check_merge(devices):
    own, guest = sides = list(map(stored, devices))
    merged = handed_over(deepcopy(guest), own.player)

    answers = sorted(devices[0].answers + devices[1].answers)
    for side in sides:
        check_memories(side, merged, answers)
        check_tests(side, merged)
        assert set(side.days) <= set(merged.days)
        for slug, state in side.lessons.items():
            assert merged.lessons[slug] in (state, "done")
    today = max([0, *merged.days])
    assert merged.hands == own.hands_on(today) + guest.hands_on(today)
    game, (owns, guests) = game_of(merged), (device.game for device in devices)
    assert game == owns or (not owns and game == guests)
    assert score(merged, house_rules.game(game)) >= score(own, house_rules.game(owns))
    check_countdown(sides, merged.countdown)

    # After a crash, and after a write to the guest that came too late for the first merge.
    for writes in (0, 1):
        guest.version += writes
        assert progress(handed_over(deepcopy(guest), own.player)) == progress(merged)


def check_memories(side, merged, answers):
    for key, before in side.schedule.memories.items():
        after = merged.schedule.memories[key]
        since = [right for at, play, right in answers if play == key and at > before.answered_at]
        assert after.seen >= before.seen
        assert after.missed == (not since[-1] if since else before.missed)
        if all(since):
            assert after.stability >= before.stability
            assert after.due >= before.due
        if after.missed:
            assert after.due == after.seen


def check_tests(side, merged):
    for result in side.results:
        rules = house_rules.game(result["rules"])
        assert score(merged, rules) >= score(side, rules)
    for exam in unfinished(side):
        assert exam in unfinished(merged) or not exam["answers"]
        assert len(merged.exam["answers"]) >= len(exam["answers"])


def check_countdown(sides, merged):
    times = [side.countdown["best"] for side in sides if "best" in side.countdown]
    assert merged.get("best") == min(times, default=None)
    if countdown.last_is_best(merged):
        earlier = [countdown.without_last(side.countdown).get("best") for side in sides]
        times.remove(merged["best"])
        others = filter(None, [*times, *earlier])
        assert countdown.without_last(merged).get("best") == min(others, default=None)
