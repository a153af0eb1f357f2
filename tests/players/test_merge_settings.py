"""Signing in with a guest's settings and Custom rules."""

import json

import pytest

from scores.models import Round
from tests.support.player import PASSWORD, Player

pytestmark = pytest.mark.django_db
COOKIES = {"coach": "on", "standard": "hilo", "count": "shown", "ramp": "5-10-20-40-60-80-100"}
IN_THE_BROWSER = {"speed": "Fast", "sound": "true"}
BOX = "Add this browser's progress"


@pytest.fixture
def ada():
    return Player("custom").sign_up()


@pytest.fixture
def guest():
    guest = Player("custom")
    guest.client.cookies.load(COOKIES)
    guest.do("rules", decks=2)
    return guest


def settings_of(player):
    return json.loads(player.client.get("/account/data.json").getvalue())["settings"]


def test_they_fill_what_the_account_has_not_set(ada, guest):
    own = {"coach": "off", "speed": "Slow"}
    ada.account("settings", **own)
    guest.sign_in(**IN_THE_BROWSER)
    assert settings_of(ada) == COOKIES | IN_THE_BROWSER | own
    assert (ada.look()["rules"]["decks"], ada.state["chips"]) == (2, 1000)


def test_signing_up_and_recovering_take_them_too(guest):
    guest.account("signup", speed="Fast", sound="<b>")
    assert settings_of(guest) == COOKIES | {"speed": "Fast"}
    code = guest.account("recovery-code").json()["recovery_code"]
    Player("custom").account("recover", code=code, password="never split tens", sound="true")
    assert settings_of(guest.sign_in(password="never split tens")) == COOKIES | IN_THE_BROWSER


def test_unticked_nothing_enters_the_account(ada, guest):
    guest.sign_in(merge="no", **IN_THE_BROWSER)
    assert (settings_of(ada), ada.look()["rules"]["decks"]) == ({}, 6)


def test_nothing_passes_from_one_account_to_another(ada, guest):
    guest.sign_up("Bob").sign_in("Ada", **IN_THE_BROWSER)
    assert (settings_of(ada), ada.look()["rules"]["decks"]) == ({}, 6)


def test_a_guest_who_has_only_settings_or_rules_is_asked(client):
    assert BOX not in client.get("/account/login/").text
    client.cookies.load(COOKIES)
    assert BOX in client.get("/account/login/").text
    guest = Player("custom")
    guest.do("rules", decks=2)
    assert BOX in guest.client.get("/account/login/").text


def test_the_accounts_own_rules_stay(ada, guest):
    state = ada.do("rules", decks=8)
    assert guest.sign_in().state == state


def test_the_accounts_live_round_is_left_alone(ada, guest, deck):
    deck.top = "KH QC 0S 6D"
    state = ada.do("deal")
    assert guest.sign_in().state == state


def test_the_shoe_that_the_new_rules_retire_can_be_checked(ada, guest):
    chips = ada.play_round()["chips"]
    assert (guest.sign_in().state["rules"]["decks"], guest.state["chips"]) == (2, chips)
    assert Round.objects.get().shuffle["server_seed"]


def test_an_account_that_has_never_sat_there_gets_the_rules(client, guest):
    client.post("/account/signup/", {"username": "Ada", "password": PASSWORD})
    assert guest.sign_in().state["rules"]["decks"] == 2
