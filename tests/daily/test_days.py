"""Midnight, summer time, time zones and the streak. The clock starts at noon UTC on 3 March."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.regular import Regular
from tests.support.student import Student

pytestmark = pytest.mark.django_db


def test_midnight_in_mid_game_changes_nothing_and_both_days_count(ada, clock):
    clock.wait(hours=11, minutes=59)
    ada.play_hand()
    clock.wait(minutes=2)
    assert Regular(ada.client, date="2031-03-03").state == ada.state
    assert f'href="{ada.url}">Finish yesterday' in ada.client.get("/daily/").text
    ada.finish()
    assert (ada.state["result"]["right"], ada.standing.streak) == (10, 2)
    assert (ada.look()["date"], ada.state["played"]) == ("2031-03-04", 0)
    assert "Finish yesterday" not in ada.page.text


@pytest.mark.parametrize(("date", "hours"), [("2031-03-09", 23), ("2031-11-02", 25)])
def test_when_the_clocks_change_each_date_comes_once(clock, date, hours):
    ada, dates = Regular(zone="America/New_York"), []
    midnight = datetime.fromisoformat(date).replace(tzinfo=ZoneInfo("America/New_York"))
    for minutes in (-1, 0, 60 * hours - 1, 60 * hours):
        clock.now = midnight.astimezone(UTC) + timedelta(minutes=minutes)
        dates.append(ada.look()["date"])
        ada.play_hand()
    assert dates[0] < dates[1] == date == dates[2] < dates[3]
    assert ada.standing.streak == 3


def test_a_change_of_the_clocks_excuses_no_day(clock):
    clock.wait(days=5)
    ada = Regular(zone="America/New_York")
    ada.play_hand()
    clock.wait(days=2)
    assert ada.standing.streak == 0


def test_friends_a_day_apart_share_a_date_and_playing_it_early_costs_no_streak(clock):
    kiwi, ada = Regular(zone="Pacific/Auckland"), Regular(zone="America/Los_Angeles")
    assert (kiwi.state["date"], ada.state["date"]) == ("2031-03-04", "2031-03-03")
    dealt = kiwi.finish()
    link = kiwi.state["result"]["share"].split()[-1]
    ada.look(link.split("/")[-2])
    assert ada.finish() == dealt
    assert ada.standing.streak == 1
    clock.wait(days=1)
    assert (ada.look()["played"], ada.standing.streak) == (10, 2)
    clock.wait(days=1)
    ada.look()
    ada.play_hand()
    assert ada.standing.streak == 3


@pytest.mark.parametrize(
    ("there", "here", "hours", "on_landing", "after_playing"),
    [
        ("America/Los_Angeles", "Australia/Sydney", 30, 2, 3),  # Monday to Wednesday.
        ("Europe/London", "Asia/Tokyo", 30, 2, 3),
        ("Pacific/Pago_Pago", "Pacific/Kiritimati", 47, 3, 4),  # Monday to Thursday.
        ("Pacific/Auckland", "Pacific/Honolulu", 9, 1, 1),  # Tuesday to Monday.
        ("America/Los_Angeles", "Australia/Sydney", 54, 0, 1),  # And a whole day missed.
        ("Europe/London", "America/New_York", 48, 0, 1),
    ],
)
def test_a_flight_breaks_no_streak(clock, there, here, hours, on_landing, after_playing):
    ada = Regular(zone=there)
    ada.play_hand()
    clock.wait(hours=hours)
    ada.fly_to(here)
    assert ada.standing.streak == on_landing
    ada.look()
    ada.play_hand()
    assert ada.standing.streak == after_playing
    clock.wait(days=1)
    assert ada.standing.streak == after_playing


def test_practice_and_the_daily_hands_feed_one_streak_and_an_old_date_mends_no_gap(ada, clock):
    ada.finish()
    clock.wait(days=1)
    Student(ada.client).answer()
    assert ada.page.context["standing"].streak == ada.standing.streak == 2
    clock.wait(days=2)
    ada.look("2031-03-05")
    ada.finish()
    assert (ada.standing.streak, ada.standing.hands) == (1, 0)
