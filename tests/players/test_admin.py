import csv

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.core.management import call_command

from players.models import Account
from scores.models import Round
from tests.support.factories import RoundFactory, StaffFactory
from tests.support.player import Player

pytestmark = pytest.mark.django_db
ROUNDS, PLAYERS = "/admin/scores/round/", "/admin/players/account/"
NEW = dict.fromkeys(("new_password1", "new_password2"), "never split tens")


@pytest.fixture
def account(casino, deck):
    deck.top = "KH 7C 0S QD"
    casino.sign_up("O'Neil").play_round(bet=25)
    return Account.objects.get()


def listed(client, url):
    return list(client.get(url).context["cl"].result_list)


def test_rounds_show_who_played_and_are_found_by_player(admin_client, account, classic):
    own = Round.objects.get()
    classic.play_round()
    RoundFactory()
    page = admin_client.get(ROUNDS).text
    assert (page.count("O&#x27;Neil</a>"), page.count("(guest ")) == (1, 1)
    assert "O&#x27;Neil" in admin_client.get(f"{ROUNDS}{own.pk}/change/").text
    for query in (f"player={account.pk}", "q=+o'NEIL"):
        assert listed(admin_client, f"{ROUNDS}?{query}") == [own]
        assert admin_client.get(f"{ROUNDS}export/?{query}").getvalue().count(b"\n") == 2
    assert admin_client.get(f"{ROUNDS}?player=x").status_code == 302


def test_a_name_that_is_also_a_card_finds_both(admin_client, classic, deck):
    deck.top = "KH 7C 0S QD"
    classic.sign_up("AS").play_round()
    RoundFactory(hand=["AS", "KD"])
    RoundFactory()
    assert len(listed(admin_client, f"{ROUNDS}?q=as")) == 2


def test_players_are_listed_with_their_totals(admin_client, account):
    Player("classic").sign_up("Bob")
    bob, own = (each.totals for each in listed(admin_client, PLAYERS))
    assert (own.wins, own.chips["casino"], own.last_played) == (
        {"player": 1},
        1025,
        Round.objects.get().played_at,
    )
    assert (bob.wins, bob.chips["casino"], bob.last_played) == ({}, 1000, None)
    assert admin_client.get(f"{PLAYERS}{account.pk}/change/").text.count(" UTC<") == 2
    assert listed(admin_client, f"{PLAYERS}?q=NEI") == [account]


def test_last_played_counts_a_round_that_came_with_a_guest(admin_client, account):
    guest = Player("casino")
    latest = guest.play_round()["round"]
    guest.sign_in("O'Neil")
    (own,) = listed(admin_client, PLAYERS)
    assert own.totals.last_played == Round.objects.get(pk=latest).played_at


def test_the_owner_resets_a_password(admin_client, account, casino):
    url = f"{PLAYERS}{account.pk}/password/"
    assert "too short" in admin_client.post(url, dict.fromkeys(NEW, "x")).text
    assert "signed out everywhere" in admin_client.post(url, NEW, follow=True).text
    assert casino.name is None
    casino.sign_in("O'Neil", password=NEW["new_password1"])
    assert "You have no recovery code" in casino.client.get("/account/").text


def test_the_owner_closes_an_account(admin_client, account, casino):
    for _ in range(2):
        assert (
            admin_client.post(f"{PLAYERS}{account.pk}/delete/", {"post": "yes"}).status_code == 302
        )
    assert (casino.name, Account.objects.count(), Round.objects.get().player) == (None, 0, None)


def test_staff_who_may_only_look_can_do_neither(client, account):
    client.force_login(StaffFactory(may=["view_account"]))
    assert "Reset password" not in client.get(f"{PLAYERS}{account.pk}/change/").text
    assert client.post(f"{PLAYERS}{account.pk}/password/", NEW).status_code == 403
    assert client.post(f"{PLAYERS}{account.pk}/delete/", {"post": "yes"}).status_code == 403


def test_no_player_can_be_made_staff(admin_client, admin_user, account):
    assert listed(admin_client, "/admin/auth/user/") == [admin_user]
    form = {
        "username": "neil",
        "is_staff": "on",
        "date_joined_0": "2026-01-02",
        "date_joined_1": "03:04",
    }
    admin_client.post(f"/admin/auth/user/{account.user_id}/change/", form)
    assert not User.objects.get(pk=account.user_id).is_staff


@pytest.mark.parametrize("upgraded", [False, True])
def test_the_admins_log_keeps_no_name(admin_client, classic, upgraded):
    classic.sign_up("Lovelace")
    page = f"/admin/players/account/{Account.objects.get().pk}"
    password = dict.fromkeys(("new_password1", "new_password2"), "never split tens")
    for action, form in (("password", password), ("change", {}), ("delete", {"post": "yes"})):
        admin_client.post(f"{page}/{action}/", form, follow=True)
    if upgraded:
        call_command("migrate", "players", "0002", verbosity=0)
        LogEntry.objects.update(object_repr="Lovelace")
        call_command("migrate", verbosity=0)
    assert LogEntry.objects.count() == 3
    assert "Lovelace" not in str(list(LogEntry.objects.values())) + admin_client.get("/admin/").text


def test_the_csv_names_each_rounds_player_as_the_list_does(admin_client):
    Player("classic").sign_up().play_round()
    Player("classic").play_round()
    admin_client.post("/score", {"winner": "tie"}, "application/json")
    saved = admin_client.get("/admin/scores/round/export/").getvalue().decode()
    reported, guest, ada = (row["player"] for row in csv.DictReader(saved.splitlines()))
    assert (reported, guest[:7], ada) == ("", "(guest ", "Ada")
