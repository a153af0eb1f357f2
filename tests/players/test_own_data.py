"""Downloading and deleting an account."""

import json

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from coach.models import Totals
from game.models import Session
from players import closing, ownership
from players.models import Account
from scores.models import Round
from tests.support.player import Player

pytestmark = pytest.mark.django_db


def download(player):
    return player.client.get("/account/data.json").getvalue().decode()


def test_the_download_has_all_of_the_players_data_and_no_secret(casino, classic, monkeypatch):
    monkeypatch.setattr("scores.export.CHUNK", 2)
    classic.play_round()
    assert json.loads(download(casino.sign_up()))["rounds"] == []
    played = [casino.play_round(player_seed='"=1')["round"] for _ in range(3)]
    casino.account("settings", speed="Fast")
    casino.do("deal")
    text, account = download(casino), Account.objects.get()
    data = json.loads(text)
    assert (data["username"], data["settings"]) == ("Ada", {"speed": "Fast"})
    assert casino.state in data["tables"]
    assert [round_["id"] for round_ in data["rounds"]][-3:] == played[::-1]
    assert {round_["player"] for round_ in data["rounds"]} == {str(account.pk)}
    seat = Session.objects.get(pk=account.pk).seats["casino"]
    secrets = (
        seat["next_seed"],
        seat["shoe"]["server_seed"],
        account.recovery,
        account.user.password,
    )
    assert not any(secret in text for secret in secrets)


def test_deleting_leaves_only_nameless_rounds(classic, deck):
    deck.top = "KH QC 0S 6D"
    round_id = classic.sign_up().play_round()["round"]
    classic.client.post(f"/review/{round_id}/share/", {"public": "on"})
    link, laptop = f"/replay/{Round.objects.get().share}/", Player("classic").sign_in()
    assert laptop.review["rounds"] == 1
    classic.do("deal")
    assert classic.account("delete", password="wrong").status_code == 400
    assert classic.account("delete").json() == {"username": None}

    assert (laptop.name, classic.state["step"], classic.client.get(link).status_code) == (
        None,
        0,
        404,
    )
    assert classic.client.get("/score").json() == {"dealer": 2, "player": 0, "ties": 0}
    assert [round_.player for round_ in Round.objects.all()] == [None, None]
    assert not any(model.objects.exists() for model in (User, Account, Totals))
    assert not any(session.owner or session.login for session in Session.objects.all())
    assert laptop.sign_up().review["rounds"] == 0


def test_a_delete_that_a_crash_cut_short_holds_at_once_and_is_finished(classic):
    classic.sign_up().play_round()
    ownership.close({"_id": Account.objects.get().pk}, heir=None)
    assert (classic.name, classic.account("login").status_code) == (None, 400)
    closing.finish_all()
    assert (User.objects.count(), Round.objects.get().player) == (0, None)


def test_accounts_survive_dumpdata_and_loaddata(casino, tmp_path):
    state = casino.sign_up().play_round()
    call_command("dumpdata", output=tmp_path / "all.json", verbosity=0)
    for model in (Account, User, Session, Round):
        model.objects.all().delete()
    call_command("loaddata", tmp_path / "all.json", verbosity=0)
    assert Player("casino").sign_in().state == state
    assert casino.review["rounds"] == 1
