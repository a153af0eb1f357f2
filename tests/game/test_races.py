"""Rival requests and crashes, against the real database."""

from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from bson import ObjectId
from django.utils import timezone

from blackjack.rules import TABLES
from game import services
from game.models import Session
from scores.models import Round, Tally
from tests.support.factories import StaffFactory
from tests.support.failpoints import refusing
from tests.support.races import at_once


def statuses(player, *actions):
    tabs = [player.other_tab() for _ in actions]
    responses = at_once(*(partial(tab.post, a) for tab, a in zip(tabs, actions, strict=True)))
    return sorted(response.status_code for response in responses)


def test_of_simultaneous_hits_one_counts(classic, deck):
    deck.top = "KH 7C 2S 2D 2H 2C 3S 3D"
    classic.do("deal")
    for cards in (3, 4, 5):
        assert statuses(classic, *["hit"] * 8) == [200] + [409] * 7
        assert len(classic.look()["hands"][0]["cards"]) == cards


def test_simultaneous_stays_store_and_pay_once(casino, deck):
    deck.top = "KH 7C 0S QD"
    casino.do("deal")
    assert statuses(casino, *["stay"] * 8) == [200] + [409] * 7
    assert (casino.look()["chips"], Round.objects.count()) == (1010, 1)


def test_simultaneous_deals_charge_once(casino, deck):
    deck.top = "KH 7C 0S QD"
    assert statuses(casino, *["deal"] * 8) == [200] + [409] * 7
    assert casino.look()["chips"] == 990


def test_two_tables_at_once_both_count(classic):
    simple = classic.other_tab("simple")
    for _ in range(5):
        at_once(classic.play_round, simple.play_round)
    assert (classic.state, simple.state) == (classic.look(), simple.look())
    assert Round.objects.count() == 10


@pytest.mark.parametrize("page", ["login", "logout"])
def test_losing_the_answer_to_an_admins_login_or_logout_costs_no_game(casino, page):
    state = casino.do("deal")
    casino.client.force_login(StaffFactory())
    stored = Session.objects.collection.find_one()
    credentials = {"username": StaffFactory().username, "password": "open sesame"}
    lost = casino.other_tab().client.post(f"/admin/{page}/?next=/admin/", credentials)
    assert set(lost.cookies) - {"csrftoken"} == {"admin_sessionid"}
    assert (Session.objects.collection.find_one(), casino.look()) == (stored, state)


def test_no_result_is_told_until_the_round_is_stored(casino, deck):
    deck.top = "KH 7C 0S QD"
    casino.do("deal")
    casino.client.raise_request_exception = False
    with refusing("scores_round", unless={"winner": "nobody"}):
        assert casino.post("stay").status_code == 500
        assert casino.client.get(casino.url).status_code == 500
    assert Round.objects.count() == 0
    assert (casino.look()["winner"], casino.state["chips"]) == ("player", 1010)
    assert Round.objects.count() == 1


def test_a_crash_just_after_the_round_is_stored_does_not_store_it_twice(classic):
    classic.play_round()
    Session.objects.collection.update_one({}, {"$set": {"seats.classic.owed": ["round"]}})
    classic.look()
    assert sum(Tally.objects.wins().values()) == Round.objects.count() == 1


def test_a_deleted_round_stays_deleted(classic):
    classic.play_round()
    Round.objects.all().delete()
    classic.look()
    assert Round.objects.count() == 0


@pytest.mark.parametrize("returns", [True, False], ids=["the player returns", "they never do"])
def test_a_round_that_is_stored_late_keeps_its_own_time(casino, deck, returns):
    deck.top = "KH 7C 0S QD"
    casino.do("deal")
    casino.client.raise_request_exception = False
    start = timezone.now() - timedelta(milliseconds=1)
    with refusing("scores_round", unless={"winner": "nobody"}):
        casino.post("stay")
    end = timezone.now()
    casino.look() if returns else services.settle_all()
    assert start <= Round.objects.get().played_at <= end
    assert casino.stored_seat["owed"] == []


def test_a_late_round_from_format_1_gets_the_time_of_its_deal(classic):
    classic.play_round()
    Round.objects.all().delete()
    dealt = datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC)
    seat = {
        "seats.classic.owed": ["round"],
        "seats.classic.round.id": ObjectId.from_datetime(dealt),
    }
    Session.objects.collection.update_one(
        {}, {"$set": seat, "$unset": {"seats.classic.round.played_at": ""}}
    )
    services.settle_all()
    assert Round.objects.get().played_at == dealt


@pytest.mark.parametrize("table", TABLES)
def test_seats_that_owe_are_found_without_reading_every_session(classic, table):
    plan = Session.objects.collection.find({f"seats.{table}.owed": {"$gt": ""}}).explain()
    assert plan["executionStats"]["totalDocsExamined"] == 0
