import re

import pytest
from django.contrib.auth.models import User
from django.db import DatabaseError, IntegrityError
from django.test import Client
from pymongo.errors import PyMongoError

from game.models import Session
from players import services
from players.models import Account
from scores.models import Round
from tests.support.factories import StaffFactory
from tests.support.failpoints import refusing
from tests.support.player import JSON, PASSWORD, Player
from tests.support.races import at_once

pytestmark = pytest.mark.django_db


def test_it_keeps_all_that_the_guest_had_and_rewrites_no_round(casino, deck):
    deck.top = "KH 7C 0S QD 9H 7D 0C 6S"
    casino.play_round(bet=50)
    casino.post("coach", coach="on")
    state, stored = casino.do("deal"), Round.objects.get().as_document()
    assert casino.name is None
    casino.sign_up()
    assert (casino.state, Round.objects.get().as_document()) == (state, stored)
    laptop = Player("casino").sign_in()
    assert (laptop.state, laptop.review["rounds"]) == (state, 1)
    assert laptop.client.get(laptop.url).context["settings"].coach


def test_with_no_session_yet(client):
    assert "csrftoken" in client.get("/account/", headers=JSON).cookies
    form = {"username": "Ada", "password": PASSWORD}
    assert client.post("/account/signup/", form, headers=JSON).json() == {"username": "Ada"}
    assert Player("casino", client).play_round()["winner"]
    assert Round.objects.get().player == Account.objects.get().pk


def test_the_guests_cookie_does_not_reach_the_account(classic):
    classic.do("deal")
    planted = classic.other_tab()
    classic.sign_up()
    assert (planted.name, planted.look()["step"]) == (None, 0)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ada", " aDA "), ("Ada", "\uff21da"), ("Zo\u00eb", "ZOE\u0308"),
        ("Stra\u00dfe", "STRASSE"),
        ("Mary Ann", "mary \u00a0ann"), ("O'Neil", "o\u2019neil"),
        ("\u039f\u0394\u039f\u03a3", "\u03bf\u03b4\u03bf\u03c2"),
        ("\u0939\u093f\u0902\u0926\u0940", "\u0939\u093f\u0902\u0926\u0940 "),
    ],
)  # fmt: skip
def test_names_are_the_same_in_any_case_or_form(classic, casino, first, second):
    classic.sign_up(first)
    refused = casino.account("signup", username=second)
    assert (refused.status_code, refused.json()) == (400, {"error": services.TAKEN})
    assert casino.account("login", username=second).json() == {"username": first}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"username": " "}, "Enter a name"), ({"username": "a" * 31}, "at most 30"),
        ({"username": "<b>a</b>"}, "only letters"), ({"username": "a\0"}, "only letters"),
        ({"username": "ad\u200ba"}, "only letters"), ({"username": "ada\u3164"}, "only letters"),
        ({"username": "+1+1"}, "start with"), ({"username": "ADMIN"}, "taken"),
        ({"username": "host"}, "taken"), ({"password": ""}, "Enter a password"),
        ({"password": "x7!"}, "too short"), ({"password": "password1"}, "too common"),
        ({"password": "x" * 257}, "at most 256"),
        ({"username": "Ada Lovelace", "password": "ada lovelace"}, "too similar"),
    ],
)  # fmt: skip
def test_a_refusal_names_its_cause_and_loses_nothing(classic, fields, cause):
    StaffFactory(username="Host")
    state = classic.do("deal")
    refused = classic.account("signup", **fields)
    assert (refused.status_code, cause in refused.json()["error"]) == (400, True)
    assert (classic.look(), User.objects.count()) == (state, 1)


def test_of_two_who_ask_for_a_name_at_once_one_gets_it():
    players = [Player("classic") for _ in range(4)]
    answers = at_once(*(lambda p=p: p.account("signup").status_code for p in players))
    assert (sorted(answers), Account.objects.count()) == ([200, 400, 400, 400], 1)


def test_two_names_at_once_from_one_guest_do_not_share_a_game(classic):
    classic.play_round()
    tabs = {"Ada": classic, "Bob": classic.other_tab()}
    at_once(*(lambda name=name: tabs[name].sign_up(name) for name in tabs))
    assert sorted(tab.review["rounds"] for tab in tabs.values()) == [0, 1]


@pytest.mark.parametrize(
    ("collection", "unless"),
    [
        ("game_session", {"owner": None}),
        ("players_account", {"name": ""}),
        ("game_session", {"login": None}),
    ],
    ids=["the game", "the account", "the login"],
)
@pytest.mark.parametrize("then", ["Ada", "Bob"])
def test_a_sign_up_that_a_crash_cut_short_loses_nothing(classic, collection, unless, then):
    """Whether the player then signs in, or first takes another name."""
    state = classic.play_round()
    with refusing(collection, unless), pytest.raises((DatabaseError, PyMongoError)):
        classic.account("signup")
    seen = [classic.sign_up("Bob").state] if then == "Bob" else []
    assert [*seen, classic.sign_in().state].count(state) == 1
    assert Account.objects.filter(pk=Round.objects.get().player).exists()


def test_a_user_that_an_admin_made_is_no_player(classic):
    StaffFactory(username="carol", is_staff=False)
    assert classic.account("login", username="carol", password="open sesame").status_code == 400


def test_a_user_has_one_account(classic):
    classic.sign_up()
    with pytest.raises(IntegrityError):
        Account.objects.create(user=User.objects.get(), name="Other")


def test_the_recovery_code_is_shown_once_and_stored_only_as_a_hash(client):
    page = client.post("/account/signup/", {"username": "Ada", "password": PASSWORD})
    (code,) = re.findall(r"(?:\w{4}-){4}\w{4}", page.text)
    database = Session.objects.collection.database
    stored = repr([list(database[name].find()) for name in database.list_collection_names()])
    for place in (stored, client.get("/account/").text, str(client.cookies)):
        assert not re.search(f"(?i){code.replace('-', '-?')}|{PASSWORD}", place)


def test_a_setting_closes_sign_ups_but_not_logins(classic, casino, settings):
    classic.sign_up()
    settings.SIGNUPS = False
    refused = casino.account("signup", username="Bob")
    assert (refused.status_code, "no new accounts" in refused.text) == (400, True)
    assert "<form" not in casino.client.get("/account/signup/").text
    assert "Create an account" not in casino.client.get("/account/login/").text
    casino.sign_in()


def test_a_signed_in_player_makes_no_second_account(classic):
    assert classic.sign_up().account("signup", username="Bob").status_code == 400
    assert (classic.name, User.objects.count()) == ("Ada", 1)


@pytest.mark.parametrize("page", ["signup", "login", "logout", "recover", "delete", "settings"])
def test_each_form_needs_the_csrf_token(page):
    assert Client(enforce_csrf_checks=True).post(f"/account/{page}/").status_code == 403
