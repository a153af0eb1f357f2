"""One game on every device, and what ends a login."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from game.models import Session
from players.models import Account
from tests.support.factories import StaffFactory
from tests.support.player import JSON, PASSWORD, Player
from tests.support.races import at_once

pytestmark = pytest.mark.django_db
NEW = "never split tens"


@pytest.fixture
def phone(casino, deck):
    deck.top = "KH 7C 2S 3D 2C 2H"
    return casino.sign_up()


@pytest.fixture
def laptop(phone):
    return Player("casino").sign_in()


def test_two_devices_are_like_two_tabs(phone, laptop):
    phone.do("deal")
    assert laptop.look() == phone.state
    answers = at_once(*(lambda p=p: p.post("hit").status_code for p in (phone, laptop)))
    assert (sorted(answers), len(phone.look()["hands"][0]["cards"])) == ([200, 409], 3)


def test_a_guests_stale_tab_does_not_play_the_accounts_hand(phone):
    state, guest = phone.do("deal"), Player("casino")
    seen = guest.do("deal")
    guest.sign_in()
    assert guest.post("hit", step=seen["step"], round=seen["round"]).status_code == 409
    assert guest.post("hit", step=state["step"], round=state["round"]).status_code == 200


def test_settings_follow_the_account_and_stay_out_of_the_browser(phone, laptop):
    phone.post("coach", coach="on")
    phone.client.post("/coach/", {"standard": "perfect"})
    assert phone.account("settings", speed="Fast").status_code == 200
    assert phone.account("settings", speed='"><b>').status_code == 400
    laptop.client.cookies.load({"coach": "off", "standard": "basic"})
    page = laptop.client.get(laptop.url)
    assert (page.context["settings"].coach, page.context["settings"].standard) == (True, "perfect")
    assert 'data-speed="Fast"' in page.text
    phone.account("logout")
    assert not phone.client.get(phone.url).context["settings"].coach


def test_an_accounts_game_never_expires_and_a_visit_renews_the_login(phone):
    phone.do("deal")
    assert Session.objects.get(pk=Account.objects.get().pk).expire_date.year > 3000
    Session.objects.filter(key=phone.key).update(expire_date=timezone.now() + timedelta(days=2))
    assert phone.client.get("/").cookies["sessionid"]["max-age"] == 365 * 86400
    assert Session.objects.get(key=phone.key).expire_date > timezone.now() + timedelta(days=364)


def test_signing_out_leaves_a_fresh_guest_and_a_dead_cookie(phone, laptop):
    phone.play_round()
    thief = phone.other_tab()
    assert phone.account("logout").json() == {"username": None}
    for each in (phone, thief):
        assert (each.name, each.review["rounds"], each.look()["step"]) == (None, 0, 0)
    assert laptop.review["rounds"] == 1


def test_a_guest_who_signs_out_loses_nothing(classic):
    state = classic.do("deal")
    assert (classic.account("logout").status_code, classic.state) == (200, state)
    assert classic.client.get("/account/logout/").status_code == 405


@pytest.mark.parametrize("fields", [{"password": "wrong"}, {"username": "Bob"}])
def test_a_wrong_login_says_the_same_for_a_name_or_a_password(phone, classic, fields):
    refused = classic.account("login", **fields)
    assert (refused.status_code, classic.name) == (400, None)
    assert refused.json() == {"error": "That name and password don't match."}


def test_a_password_change_signs_other_devices_out(phone, laptop):
    copied = phone.other_tab()
    assert phone.account("password", password="wrong", new_password=NEW).status_code == 400
    assert phone.account("password", new_password="short").status_code == 400
    assert laptop.name == "Ada"
    assert phone.account("password", new_password=NEW).status_code == 200
    assert (phone.name, laptop.name, copied.name) == ("Ada", None, None)
    assert laptop.account("login").status_code == 400
    laptop.sign_in(password=NEW)


@pytest.mark.parametrize(
    "change", [{"password": "x"}, {"is_active": False}, {"is_staff": True}, {"is_superuser": True}]
)
def test_a_change_made_in_a_shell_ends_the_login_at_once(phone, change):
    User.objects.update(**change)
    assert phone.name is None
    assert phone.account("login").status_code == 400


def test_a_recovery_code_resets_the_password_once(phone, classic):
    code = phone.account("recovery-code").json()["recovery_code"]
    assert classic.account("recover", code=code[:-1], password=NEW).status_code == 400
    assert classic.account("recover", code=code, password="short").status_code == 400
    typed = f" {code.lower().replace('-', ' ').replace('0', 'O').replace('1', 'l')} "
    answer = classic.account("recover", username="ADA", code=typed, password=NEW).json()
    assert (answer["username"], phone.name) == ("Ada", None)
    assert phone.account("recover", code=code).status_code == 400
    assert phone.account("recover", code=answer["recovery_code"]).status_code == 200


def test_a_new_code_needs_the_password_and_ends_the_old_code(phone, classic):
    old = phone.account("recovery-code").json()["recovery_code"]
    assert phone.account("recovery-code", password="wrong").status_code == 400
    phone.account("recovery-code")
    assert classic.account("recover", code=old).status_code == 400


def test_a_reload_does_not_replace_a_code_that_was_just_shown(phone):
    phone.client.handler.enforce_csrf_checks = True
    token = phone.client.cookies["csrftoken"].value
    sent = [phone.account("recovery-code", csrfmiddlewaretoken=token) for _ in range(2)]
    assert [each.status_code for each in sent] == [200, 403]


@pytest.mark.parametrize("page", ["password/", "recovery-code/", "delete/", "data.json"])
def test_a_guest_is_sent_to_sign_in(client, page):
    assert client.get(f"/account/{page}").url == "/account/login/"
    assert client.get(f"/account/{page}", headers=JSON).json() == {"error": "Sign in first."}


def test_a_player_is_never_staff(phone, classic):
    assert phone.client.get("/admin/").status_code == 302
    form = {"username": "ada", "password": PASSWORD}
    assert "staff account" in phone.client.post("/admin/login/", form).text
    classic.account("signup", username="Bob", is_staff="on", is_superuser="on")
    assert set(User.objects.values_list("is_staff", "is_superuser")) == {(False, False)}
    staff = {"username": StaffFactory().username, "password": "open sesame"}
    assert "for the admin" in Player("classic").account("login", **staff).json()["error"]


def test_an_owners_admin_login_is_apart_from_their_players_login(phone, laptop):
    state = phone.do("deal")
    staff = {"username": StaffFactory().username, "password": "open sesame"}
    phone.client.post("/admin/login/", staff)
    assert [each.client.get("/admin/").status_code for each in (phone, laptop)] == [200, 302]
    phone.client.post("/admin/logout/")
    assert (phone.client.get("/admin/").status_code, phone.look()) == (302, state)
