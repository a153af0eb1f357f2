import re
from random import Random

import pytest

from blackjack.odds.chart import basic_strategy
from blackjack.rules import CASINO
from coach.strategy.edges import ROUNDS_AN_HOUR
from learn.basic.exam import Exam
from learn.basic.questions import Question
from learn.basic.spots import spots
from learn.schedule import Schedule
from tests.support.player import FETCH
from tests.support.student import Student, right_play, wrong_play

pytestmark = pytest.mark.django_db
URL = "/learn/test/"


def test_fifty_different_hands_weighted_to_where_the_chart_changes():
    every = [spot for spot in spots(CASINO).values() if not spot.is_obvious]
    borders = {
        spot.key
        for spot in every
        if any(other.touches(spot) and other.answer != spot.answer for other in every)
    }
    asked = []
    for seed in range(5):
        keys = [q.spot.key for q in Exam.new(CASINO, Schedule(), 1, Random(seed)).questions]
        assert len(set(keys)) == 50
        asked += keys
    assert set(asked) <= {spot.key for spot in every}
    assert sum(key in borders for key in asked) / len(asked) > 1.15 * len(borders) / len(every)
    assert {key.split("-")[0] for key in asked} == {"hard", "soft", "pair"}


@pytest.mark.parametrize(
    ("misses", "verdict"),
    [(0, "Ready for a real"), (3, "Ready for a real"), (4, "Nearly ready"), (9, "Not ready yet")],
)
def test_the_verdict(student, misses, verdict):
    student.take_test(misses)
    page = student.client.get(URL).text
    assert verdict in page
    assert f"{50 - misses} of 50 right" in page
    assert ("Drill the misses" in page) == bool(misses)


def test_nothing_tells_a_right_answer_from_a_wrong_one_until_the_end(student):
    student.client.post(URL + "start/")
    stored, seen = student.stored, set()
    question = Exam.load(stored.exam).question
    for play in (right_play, wrong_play):
        stored.save()
        action = play(CASINO, question.player, question.dealer)
        felt = student.client.post(URL, {"step": 0, "action": action}, headers=FETCH).text
        others = (student.client.get(url).text for url in ("/learn/", "/learn/map/"))
        seen.add(re.sub(r'csrfmiddlewaretoken" value="\w+', "", felt + "".join(others)))
    assert len(seen) == 1
    assert "Hand 2 of 50" in felt
    assert felt.count('name="asked"') == 1


def test_a_reload_or_a_second_start_resumes_it(student):
    student.take_test(hands=7)
    before = student.client.get(URL).context["question"]
    student.client.post(URL + "start/")
    page = student.client.get(URL)
    assert (page.context["step"], page.context["question"]) == (7, before)
    assert student.standing.next == "resume"


def test_an_answer_counts_once(student):
    student.take_test(hands=1)
    stale = student.client.post(URL, {"step": 0, "action": "hit"}, headers=FETCH)
    assert (stale.status_code, stale.context["step"]) == (409, 1)
    student.take_test(hands=49)
    result = student.stored.result
    assert student.client.post(URL, {"step": 49, "action": "hit"}).status_code == 303
    assert student.stored.result == result


def test_giving_up_keeps_the_last_result(student):
    student.take_test(misses=2)
    student.take_test(misses=5, hands=5)
    student.client.post(URL + "abandon/")
    assert "48 of 50 right" in student.client.get(URL).text


def test_the_cost_of_one_error_by_hand():
    """Hitting 8,8 against a 6. Two 8s and a 6 come in 24/312 x 24/311 x 23/310 of rounds."""
    exam = Exam(CASINO, [Question(CASINO, ["8S", "8H"], "6D")], [], 1).with_answer("hit", 1)
    cell = basic_strategy(CASINO).values["pair", 8][4]
    chance = 24 / 312 * 24 / 311 * 23 / 310
    assert exam.hourly_cost == pytest.approx(
        ROUNDS_AN_HOUR * chance * (cell["split"] - cell["hit"])
    )


def test_the_cost_is_at_the_players_own_bet_or_one_that_they_type(casino):
    casino.play_round(bet=25)
    student = Student(casino.client)
    student.take_test(misses=5)
    bets = student.standing.result.hourly_cost
    for typed, bet in (("", 25), (" 1,000 ", 1000), ("2,5", 2.5)):
        page = student.client.get(URL, {"bet": typed})
        assert page.context["errors_cost"] == pytest.approx(bet * bets)
    refused = student.client.get(URL, {"bet": "lots"})
    assert refused.status_code == 400
    assert "45 of 50 right" in refused.text


def test_the_drill_of_the_misses_asks_them_first(student):
    missed = student.take_test(misses=6)
    asked = Student(student.client, only="misses").drill(6)
    assert {cell for cell, *_ in asked} == {question.spot.cell for question in missed}


def test_it_is_for_the_learners_own_table(student):
    student.client.post("/learn/table/", {"hole": "none"})
    student.take_test()
    assert not student.standing.result.rules.hole_card
    assert student.standing.is_ready
    student.client.post("/learn/table/", {"soft17": "hit"})
    assert not student.standing.is_ready


def test_the_drill_of_the_misses_says_when_they_are_fixed(student):
    student.take_test(misses=2)
    fixing = Student(student.client, only="misses")
    assert "0 of 2 fixed" in student.client.get("/learn/drill/?only=misses").text
    fixing.answer()
    assert "Your misses are fixed" in fixing.post(right_play(CASINO, *fixing.cards), FETCH).text


def test_a_play_that_the_player_found_hard_is_likelier():
    schedule, hard = Schedule(), [s for s in spots(CASINO).values() if s.row[0] == "soft"]
    for spot in hard:
        schedule.note(spot, right=False, day=1)

    def asked(schedule):
        exams = (Exam.new(CASINO, schedule, 1, Random(seed)) for seed in range(5))
        return sum(question.spot in hard for exam in exams for question in exam.questions)

    assert asked(schedule) > 1.3 * asked(Schedule())
