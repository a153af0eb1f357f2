"""A trip to get ready for, and the reminder."""

import statistics
from datetime import datetime, timedelta
from random import Random

import pytest
from icalendar import Calendar

from benchmarks.learner import score_on_trip
from blackjack.odds.chart import basic_strategy
from blackjack.rules import CASINO
from learn import trip
from learn.basic.spots import spots_in
from learn.memory import after_answer
from learn.schedule import Schedule
from tests.support.player import JSON, Player
from tests.support.student import Student

DAY = 740_000


@pytest.fixture(scope="module")
def plays():
    return list(spots_in(CASINO, basic_strategy(CASINO)).values())


def plan(student, days, clock):
    student.client.post("/learn/lessons/skip/")
    student.client.post("/learn/table/")
    student.client.post("/learn/trip/", {"date": clock.now.date() + timedelta(days=days)})


@pytest.mark.parametrize("days", [7, 14, 28])
def test_the_pace_gets_the_simulated_learner_through_the_test_and_much_less_does_not(plays, days):
    told, slack = (
        statistics.median(score_on_trip(plays, days, share, seed)[1] for seed in range(5))
        for share in (0, 0.6)
    )
    assert slack < 47 <= told


def test_the_pace_follows_the_players_own_memories(plays):
    paces = []
    for right in (True, False):
        schedule = Schedule(trip=DAY + 7)
        for play in plays[:150]:
            schedule.note(play, right=right, day=DAY - 1)
        paces.append(trip.pace(plays, schedule, DAY))
    assert paces[0] < trip.pace(plays, Schedule(trip=DAY + 7), DAY) < paces[1]


def test_each_review_that_would_fall_after_the_trip_comes_once_before_it(plays):
    schedule, rng = Schedule(trip=DAY + 10), Random(0)
    known = plays[:30]
    for number, play in enumerate(known):
        strong = after_answer(None, right=True, day=DAY)._replace(
            stability=10.0 + 2 * number, due=DAY + 10 + number
        )
        schedule.memories[play.key] = strong
    assert not any(Schedule(schedule.memories).due(known, day) for day in range(DAY, DAY + 10))
    asked = []
    for day in range(DAY, DAY + 11):
        while schedule.due(known, day):
            asked.append(((play := schedule.choose(known, day, rng)).key, day - schedule.trip))
            schedule.record(play, right=True, day=day, rng=rng)
    assert sorted(key for key, _ in asked) == sorted(play.key for play in known)
    assert {day for _, day in asked} == {-4, -3, -2}


@pytest.mark.parametrize(
    ("days", "words", "goal"),
    [
        (28, "You are on course: 70 hands a day", 100),
        (7, "You need more than the usual drill: 170 hands a day", 170),
        (4, "too soon for the whole chart", 200),
    ],
)
def test_learn_says_what_it_takes_and_the_drill_agrees_all_day(clock, student, days, words, goal):
    plan(student, days, clock)
    for _ in range(2):
        assert words in student.client.get("/learn/").text
        assert student.client.get("/learn/drill/?table=casino").context["goal"] == goal
        student.look()
        student.drill(15, right=False)


def test_missed_days_put_a_player_off_course(clock, student):
    plan(student, 16, clock)
    assert student.standing.outlook == "on course"
    clock.wait(days=7)
    assert student.standing.outlook == "behind"


def test_the_test_comes_in_time_and_then_the_day_itself(clock, student):
    plan(student, 4, clock)
    assert student.standing.next == "drill"
    clock.wait(days=1)
    assert student.standing.next == "test"
    student.take_test(misses=9)
    clock.wait(days=1)
    assert student.standing.next == "drill"
    student.drill(student.standing.hands_left)
    assert student.standing.next == "test"
    student.take_test()
    assert student.standing.outlook == "ready"
    clock.wait(days=2)
    assert "Open your pocket card" in student.client.get("/learn/").text
    clock.wait(days=1)
    assert (student.standing.trip, student.standing.next) == (None, "review")


@pytest.mark.parametrize("typed", [" 2031-03-17 ", "2031/3/17", "17 march 2031", "Mar 17, 2031"])
def test_a_date_as_people_type_it(clock, student, typed):
    assert student.client.post("/learn/trip/", {"date": typed}).status_code == 303
    assert student.standing.days_to_trip == 14


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3/4/2031", "year first"),
        ("2031-03-02", "has passed"),
        ("2033-01-01", "next year"),
        ('"><b>', "year first"),
    ],
)
def test_a_bad_date_names_its_cause_and_keeps_the_old_one(clock, student, typed, cause):
    plan(student, 14, clock)
    page = student.client.post("/learn/trip/", {"date": typed})
    assert (page.status_code, cause in page.text, '"><b>"' in page.text) == (400, True, False)
    assert (
        cause in student.client.post("/learn/trip/", {"date": typed}, headers=JSON).json()["error"]
    )
    assert student.standing.days_to_trip == 14
    student.client.post("/learn/trip/", {"date": typed, "clear": ""})
    assert student.standing.trip is None


@pytest.mark.parametrize(("own", "guests", "kept"), [(9, 30, 8), (30, 9, 8), (0, 30, 29)])
def test_signing_in_keeps_the_next_trip(db, clock, own, guests, kept):
    laptop, phone = Student(Player("casino").sign_up().client), Student()
    plan(laptop, own, clock)
    plan(phone, guests, clock)
    clock.wait(days=1)
    Player("casino", phone.client).sign_in()
    assert laptop.standing.days_to_trip == kept


@pytest.mark.parametrize(("days", "repeat"), [(14, {"COUNT": [13]}), (-1, {})])
def test_the_reminder_is_daily_by_the_players_own_clock_until_any_trip(
    clock, student, days, repeat
):
    student.client.cookies["zone"] = "America/New_York"
    plan(student, days, clock)
    clock.wait(minutes=20)
    file = student.client.get("/learn/reminder.ics")
    assert file["Content-Type"].startswith("text/calendar")
    (event,) = Calendar.from_ical(file.content).events
    assert event.start == datetime.fromisoformat("2031-03-04 07:15")
    assert dict(event["rrule"]) == {"FREQ": ["DAILY"]} | repeat
    assert (event["url"], len(event.walk("VALARM"))) == ("http://testserver/learn/", 1)
    clock.wait(days=1)
    plan(student, 5, clock)
    (later,) = Calendar.from_ical(student.client.get("/learn/reminder.ics").content).events
    assert (later["uid"], later["sequence"] > event["sequence"]) == (event["uid"], True)


def test_an_old_pass_does_not_make_a_player_ready(clock, student):
    student.take_test()
    clock.wait(days=300)
    plan(student, 2, clock)
    assert (student.standing.outlook, student.standing.next) == ("too soon", "test")


def test_a_beginner_starts_with_the_lessons_however_near_the_trip(clock, student):
    student.client.post("/learn/trip/", {"date": "2031-03-05"})
    assert student.standing.next == "lesson"
    assert "take the test</a> before you go" in student.client.get("/learn/").text


def test_a_trip_has_passed_by_the_players_own_clock(db, clock):
    laptop, phone = Student(Player("casino").sign_up().client), Student()
    plan(laptop, 0, clock)
    clock.wait(hours=10)
    phone.client.cookies["zone"] = "Australia/Sydney"
    plan(phone, 31, clock)
    Player("casino", phone.client).sign_in()
    assert phone.standing.days_to_trip == 30
