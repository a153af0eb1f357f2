"""What a release stored opens, whole, in every later one."""

import json
from datetime import timedelta

import pytest
from bson import json_util
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from game import records
from scores.models import Round, Tally
from tests.support.cards import data
from tests.support.factories import StaffFactory
from tests.support.player import Player

pytestmark = pytest.mark.django_db


def test_version_1(client, settings):
    stored = data("stored-1")
    for app in ("game", "scores"):
        call_command("migrate", app, "0001", verbosity=0)
    for name, documents in stored["collections"].items():
        connection.collection(name).insert_many(json_util.loads(json.dumps(documents)))
    # djongo's sequence, as it stood beside that one user.
    connection.collection("__schema__").update_one({"name": "auth_user"}, {"$set": {"auto.seq": 1}})
    tomorrow = timezone.now() + timedelta(days=1)
    connection.collection("game_session").update_many({}, {"$set": {"expire_date": tomorrow}})
    call_command("migrate", verbosity=0)

    assert client.get("/score").json() == stored["score"]
    client.cookies["sessionid"] = stored["collections"]["game_session"][0]["key"]
    for state in stored["states"]:
        assert Player(state["table"], client).state.items() >= state.items()
    played = list(Round.objects.filter(source="played"))
    assert client.get("/review/").context["summary"].graded == len(played) >= 3
    for round_ in played:
        assert records.replay(round_)[-1].net == round_.net
    Player("classic", client).sign_up()
    laptop = Player("classic").sign_in()
    for state in stored["states"]:
        assert laptop.other_tab(state["table"]).state.items() >= state.items()
    assert laptop.finish()["winner"]
    assert laptop.review["rounds"] == len(played) + 1

    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    assert client.login(username="host", password="open sesame")
    for round_ in Round.objects.all():
        assert client.get(f"/admin/scores/round/{round_.pk}/change/").status_code == 200


def test_rounds_survive_dumpdata_and_loaddata(casino, tmp_path):
    casino.play_round()
    before = Round.objects.get().as_document()
    call_command("dumpdata", "scores.Round", output=tmp_path / "rounds.json", verbosity=0)
    Round.objects.all().delete()
    call_command("loaddata", tmp_path / "rounds.json", verbosity=0)
    assert Round.objects.get().as_document() == before
    assert sum(casino.client.get("/score").json().values()) == 1


def test_readers_ignore_fields_that_a_later_version_added(casino, client):
    round_id = casino.play_round()["round"]
    Tally.objects.fold()
    later = {
        "game_session": [
            "",
            "seats.",
            "seats.casino.",
            "seats.casino.shoe.",
            "seats.casino.round.",
        ],
        "scores_round": ["", "dealer.", "hands.0.", "stake.", "shuffle."],
        "scores_tally": [""],
    }
    for name, places in later.items():
        connection.collection(name).update_many({}, {"$set": {f"{at}later": 1 for at in places}})

    assert casino.other_tab().state == casino.state
    assert casino.client.get("/review/").context["summary"].graded == 1
    for path in (f"/review/{round_id}/", f"/check/{round_id}/", "/review/rounds.csv"):
        assert round_id.encode() in casino.client.get(path).getvalue()
    client.force_login(StaffFactory(is_superuser=True))
    for path in ("", "export/", f"{round_id}/change/"):
        assert round_id.encode() in client.get(f"/admin/scores/round/{path}").getvalue()
    casino.play_round()
    assert sum(Tally.objects.wins().values()) == 2
