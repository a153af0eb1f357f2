"""The one next thing to do, what is due, and the days in a row."""

import pytest

from blackjack import house_rules
from game.models import Session
from learn.lessons import course
from learn.models import Learner
from learn.standing import SITTING
from tests.support.player import JSON
from tests.support.student import Student

pytestmark = pytest.mark.django_db


def test_the_first_screen_offers_it_and_looking_stores_nothing(client):
    assert "Start the lesson" in client.get("/learn/").text
    assert client.get("/learn/map/").status_code == client.get("/learn/test/").status_code == 200
    assert not Session.objects.exists()
    assert 'href="/learn/">New here?' in client.get("/").text


def test_from_nothing_to_ready(clock, student):
    for lesson in course():
        assert (student.standing.next, student.standing.lesson) == ("lesson", lesson)
        student.client.post(f"/learn/lesson/{lesson.slug}/")
    assert student.standing.next == "table"
    student.client.post("/learn/table/")
    days = 0
    while student.standing.next == "drill":
        student.drill(SITTING)
        if student.standing.next == "rest":
            clock.wait(days=1)
            days += 1
    assert (student.standing.next, student.standing.streak) == ("test", days + 1)
    student.take_test(misses=5)
    assert student.standing.next == "misses"
    Student(student.client, only="misses").drill(5)
    assert student.standing.next == "rest"
    clock.wait(days=1)
    student.take_test(misses=0)
    assert student.standing.next == "review"
    student.look()
    student.drill(student.standing.hands_left)
    assert student.standing.next == "ready"


def test_lessons_can_be_skipped_and_those_done_stay_done(student):
    student.client.post("/learn/lesson/soft/")
    skipped = student.client.post("/learn/lessons/skip/")
    assert skipped.cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    assert student.standing.next == "table"
    assert student.stored.lessons["soft"] == "done"


def test_the_picked_table_is_the_pages_default_but_not_the_jsons(student):
    assert student.client.post("/learn/table/", {"decks": " 9"}).status_code == 400
    student.client.post("/learn/table/", {"decks": "2", "soft17": " HIT"})
    rules = student.client.get("/learn/drill/", follow=True).context["drill"].rules
    assert rules == house_rules.from_fields({"decks": 2, "soft17": "hit"})
    assert student.client.get("/learn/drill/", headers=JSON).json() == student.state


def test_the_days_hands_add_up_after_the_date_goes_back(clock, student):
    for zone in ("Pacific/Auckland", "America/Los_Angeles"):
        student.client.cookies["zone"] = zone
        student.drill(2)
    assert student.standing.hands_left == SITTING - 4


def test_days_in_a_row_end_after_a_whole_day_with_no_practice(clock, student):
    streaks = []
    for practises in (True, True, False, False, True):
        student.drill(practises)
        streaks.append(student.standing.streak)
        clock.wait(days=1)
    assert streaks == [1, 2, 2, 0, 1]


@pytest.mark.parametrize(("zone", "streak"), [("Pacific/Auckland", 2), ("UTC", 1), ("nowhere", 1)])
def test_a_day_is_by_the_players_own_clock(clock, student, zone, streak):
    """Midnight in Auckland is at 11:00 UTC in March."""
    student.client.cookies["zone"] = zone
    clock.wait(hours=-2)
    cell = Student(student.client, cell="hard-13-2")
    cell.answer(right=False)
    Student(student.client, cell="hard-13-2", decks=6).answer()
    assert student.standing.due == 0
    clock.wait(hours=2)
    assert student.standing.due == streak - 1
    Student(student.client, only="pair").answer()
    assert student.standing.streak == streak


def test_a_guest_who_has_practised_is_kept_and_one_who_only_looked_is_not(clock):
    keen, idle = Student(), Student()
    cookie = keen.post("hit").cookies["sessionid"]
    assert cookie["max-age"] == 365 * 24 * 60 * 60
    Session.objects.filter(pk=idle.stored.player).delete()  # As MongoDB does when it expires.
    Learner.objects.sweep()
    assert Learner.objects.count() == 2
    clock.wait(days=300)
    Learner.objects.sweep()
    assert Learner.objects.get().player == keen.stored.player
    assert keen.stored.check_at > clock.now
    assert keen.look()["step"] == 1
