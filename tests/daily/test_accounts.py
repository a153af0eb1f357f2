"""Signing in merges attempts, and the first one stands."""

import itertools
from datetime import timedelta
from functools import partial
from urllib.parse import urlencode

import pytest
from bson import ObjectId
from django.utils import timezone

from daily import services
from daily.models import Attempt, Day
from tests.support.interleaving import before_operation
from tests.support.player import Player
from tests.support.regular import Regular

pytestmark = pytest.mark.django_db


@pytest.fixture
def devices(clock):
    """An account's laptop, and a guest's phone."""
    return Regular(Player("casino").sign_up().client), Regular(Player("casino").client)


@pytest.mark.parametrize("first", [0, 1])
def test_the_first_attempt_stands_and_only_it_counts_for_others(devices, clock, first):
    devices[first].finish(wrong=[0, 1])
    clock.wait(minutes=5)
    devices[1 - first].finish(wrong=[2])
    Player("casino", devices[1].client).sign_in()
    assert [device.look()["result"]["right"] for device in devices] == [8, 8]
    day = Day.objects.get()
    assert (Attempt.objects.count(), day.finished, day.missed) == (1, 1, {"0": 1, "1": 1, "2": 0})
    assert devices[0].standing.due == 3


def test_an_unfinished_first_attempt_goes_on_and_other_dates_are_kept(devices, clock):
    laptop, phone = devices
    phone.play_hand(right=False)
    clock.wait(days=1)
    laptop.finish()
    phone.look()
    phone.finish(wrong=[3])
    Player("casino", phone.client).sign_in()
    assert (laptop.look()["result"]["right"], laptop.standing.streak) == (9, 2)
    assert laptop.look("2031-03-03")["played"] == 1
    laptop.finish()
    assert laptop.state["result"]["right"] == 9


def test_a_page_from_before_the_sign_in_plays_nothing_on_the_other_attempt(devices, clock):
    laptop, phone = devices
    laptop.do("deal")
    clock.wait(minutes=1)
    seen = phone.do("deal")
    Player("casino", phone.client).sign_in()
    refused = phone.post(seen["actions"][1], round=seen["round"])
    assert (refused.status_code, refused.json()["state"]) == (409, laptop.state)


def test_an_attempt_survives_signing_up_and_goes_with_a_deleted_account(ada):
    ada.finish()
    player = Player("casino", ada.client).sign_up()
    assert ada.look()["played"] == 10
    assert player.account("delete").status_code == 200
    assert (Attempt.objects.count(), Day.objects.get().finished) == (0, 1)


def test_two_workers_may_merge_the_same_guest(db, clock):
    for operation in itertools.count():
        guest, heir = (Attempt(player=ObjectId(), date="2031-03-03", step=1) for _ in range(2))
        heir.started_at += timedelta(minutes=1)
        assert all(map(Attempt.objects.store, (guest, heir)))
        merge = partial(services.hand_over, guest.player, heir.player)
        with before_operation(operation, merge) as rival:
            merge()
        assert Attempt.objects.read(heir.player, heir.date).pk == guest.pk
        if not rival:
            break
    assert operation > 3


def test_a_flight_between_two_devices_breaks_no_streak(devices, clock):
    laptop, phone = devices
    laptop.fly_to("America/Los_Angeles")
    laptop.play_hand()
    clock.wait(hours=30)
    phone.fly_to("Australia/Sydney")
    phone.look()
    phone.play_hand()
    Player("casino", phone.client).sign_in()
    assert phone.standing.streak == 3


def test_a_player_who_was_signed_out_comes_back_to_a_friends_link(devices):
    client, link = devices[0].client, f"/daily/{timezone.now().date()}/"
    client.get(link)
    Player("casino").sign_in().account("password", new_password="never split tens")
    assert client.get(link)["Location"].endswith(urlencode({"next": link}))
