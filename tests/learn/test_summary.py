"""The summary that ends a sitting."""

import pytest

from learn.standing import SITTING
from tests.support.player import FETCH, Player
from tests.support.student import Student, right_play, wrong_play

pytestmark = pytest.mark.django_db


def summary(student):
    return student.client.get("/learn/summary/")


@pytest.mark.parametrize("play", [right_play, wrong_play])
def test_the_last_hand_leads_to_it(clock, student, play):
    student.drill(SITTING - 1)
    felt = student.post(play(student.rules, *student.cards), FETCH).text
    assert 'action="/learn/summary/"' in felt
    assert 'id="moves"' not in felt
    assert f"{SITTING - (play is wrong_play)} of {SITTING} right" in summary(student).text
    assert 'href="/learn/summary/"' in student.client.get("/learn/").text


def test_it_has_the_misses_with_reasons_what_became_known_and_tomorrow(clock, student):
    student.drill(1, right=False)
    reason = student.state["reason"]
    student.drill(19)
    page = summary(student)
    ((question, chosen),) = page.context["misses"]
    assert f"{question.objection(chosen)} {question.reason}" == reason
    memories = student.stored.schedule.memories
    learned = {spot.key for spot in page.context["learned"]}
    assert 15 < len(learned) < 19
    assert learned <= memories.keys() - {question.spot.key}
    assert "<b>Tomorrow:</b> 1 play to review" in page.text
    clock.wait(days=1)
    assert "Yesterday's drill" in summary(student).text
    assert student.standing.due == 1
    clock.wait(days=1)
    assert summary(student).url == "/learn/"
    student.drill(1)
    assert "1 of 1 right" in summary(student).text


@pytest.mark.parametrize("game", [{"table": "simple"}, {"table": "classic"}, {"hole": "none"}])
def test_a_miss_keeps_the_rules_that_it_was_asked_under(clock, game):
    student = Student(**game)
    ((_, player, dealer),) = student.drill(1, right=False)
    page = summary(student)
    ((question, _),) = page.context["misses"]
    assert (question.rules, question.player, question.dealer) == (student.rules, player, dealer)
    assert "This was under" in page.text


def test_two_devices_sittings_add_up(clock):
    laptop, phone = Student(Player("casino").sign_up().client, only="soft"), Student(only="pair")
    for student in (laptop, phone):
        student.drill(1, right=False)
        student.drill(2)
    Player("casino", phone.client).sign_in()
    page = summary(laptop)
    assert ("4 of 6 right" in page.text, len(page.context["misses"])) == (True, 2)


def test_it_has_the_tests_hands_too_and_can_be_read_at_any_time(clock, student):
    student.drill(10)
    assert "so far: 10 of 10 right" in student.client.get("/learn/").text
    student.take_test(misses=9)
    page = summary(student)
    assert ("51 of 60 right" in page.text, len(page.context["sitting"].misses)) == (True, 9)
