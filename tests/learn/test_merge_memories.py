"""Signing in, when both sides have answered a play."""

import pytest

from learn import merging
from learn.models import Learner
from tests.support.player import Player
from tests.support.student import Student

pytestmark = pytest.mark.django_db
CELL, PLAY = "hard-13-2", "hard-13-2 stay"


class Device:
    def __init__(self, clock):
        self.clock, self.player = clock, Player("casino")
        self.student = Student(self.player.client, cell=CELL)

    def answer(self, right=True):
        """A minute later, to that play. Those beside it may come first."""
        self.clock.wait(minutes=1)
        self.student.look()
        while self.student.cell != CELL:
            self.student.answer()
        self.student.answer(right)
        return self.student.stored.schedule.memories[PLAY]

    def learn_for_weeks(self):
        for days in (0, 2, 11):
            self.clock.wait(days=days)
            known = self.answer()
        assert known.due - known.seen > 40
        return known


def merged(own, guest):
    own.player.sign_up()
    guest.player.sign_in()
    return guest.student.stored


@pytest.fixture(params=["account", "guest"])
def sides(request, clock):
    """A device that answers first, one that answers last, and what signing in makes of the play."""
    first, last = Device(clock), Device(clock)
    last.player.play_round()  # So that its session lasts.
    own, guest = (first, last) if request.param == "account" else (last, first)
    return first, last, lambda: merged(own, guest).schedule.memories[PLAY]


@pytest.mark.parametrize("days", [0, 1])
def test_one_right_answer_elsewhere_does_not_set_a_known_play_back(clock, sides, days):
    first, last, merge = sides
    known = first.learn_for_weeks()
    clock.wait(days=days)
    last.answer()
    memory = merge()
    assert memory.stability >= known.stability
    assert memory.due >= known.due
    assert memory.seen == known.seen + days


@pytest.mark.parametrize("days", [0, 1])
def test_a_later_miss_counts_as_on_one_device(clock, sides, days):
    first, last, merge = sides
    known = first.learn_for_weeks()
    clock.wait(days=days)
    missed = last.answer(right=False)
    memory = merge()
    assert (memory.missed, memory.due) == (True, missed.seen)
    assert missed.stability < memory.stability < known.stability


def test_a_later_miss_that_was_put_right_is_still_checked_tomorrow(sides):
    first, last, merge = sides
    known = first.learn_for_weeks()
    last.answer(right=False)
    last.answer()
    memory = merge()
    assert (memory.missed, memory.due) == (False, known.seen + 1)


def test_an_earlier_miss_is_put_right_by_a_later_answer(sides):
    first, last, merge = sides
    first.answer(right=False)
    right = last.answer()
    assert merge()[:5] == right[:5]


@pytest.mark.parametrize("days", [0, 1])
def test_memories_stored_with_no_time_go_by_their_day_and_then_a_miss_counts(clock, sides, days):
    first, last, merge = sides
    first.answer(right=False)
    clock.wait(days=days)
    last.answer()
    for device in (first, last):
        learner = device.student.stored
        learner.repetition["memories"] = {PLAY: learner.schedule.memories[PLAY][:5]}
        learner.save()
    assert merge().missed == (not days)


def test_the_days_hands_are_added_up(clock):
    own, guest, yesterdays = Device(clock), Device(clock), Device(clock)
    yesterdays.student.drill(7)
    clock.wait(hours=20)
    own.student.drill(3)
    guest.student.drill(4)
    assert merged(own, guest).hands == 7
    yesterdays.player.sign_in()
    assert own.student.standing.hands_left == 93


def test_an_answer_that_lands_during_the_merge_is_added_once(clock):
    own, guest = Device(clock), Device(clock)
    own.student.drill(3)
    guest.student.drill(4)
    before = guest.student.stored
    merging.hand_over(before.player, own.student.stored.player)
    before.save()  # As if its removal had lost to the next answer.
    guest.student.drill(1)
    merging.hand_over(before.player, own.student.stored.player)
    assert Learner.objects.get().hands == 8
