"""What a release stored opens, whole, in every later one."""

import json
from datetime import datetime, timedelta

import pytest
from bson import json_util
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from blackjack import house_rules
from coach.advice.standard import Standard
from coach.models import Totals
from coach.models.graded import VERSION
from game import records
from game.models import Session
from learn.upgrade import make_one_game
from scores.models import Round, Tally
from tests.support.cards import data
from tests.support.factories import StaffFactory
from tests.support.friend import Friend
from tests.support.player import JSON, Player
from tests.support.regular import Regular, by_chart
from tests.support.student import Student

pytestmark = pytest.mark.django_db


def upgrade(stored, migrations):
    """Puts the documents in a database as that release left it, and migrates."""
    for app, name in migrations.items():
        call_command("migrate", app, name, verbosity=0)
    for name, documents in stored["collections"].items():
        connection.collection(name).insert_many(json_util.loads(json.dumps(documents)))
    # djongo's sequence, as it stood beside that one user.
    connection.collection("__schema__").update_one({"name": "auth_user"}, {"$set": {"auto.seq": 1}})
    tomorrow = timezone.now() + timedelta(days=1)
    connection.collection("game_session").update_many({}, {"$set": {"expire_date": tomorrow}})
    call_command("migrate", verbosity=0)


def test_version_1(client, settings):
    stored = data("stored-1")
    upgrade(stored, {"game": "0001", "scores": "0001"})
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


def test_version_2(settings):
    stored = data("stored-2")
    settings.SECRET_KEY = stored["secret_key"]
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    upgrade(stored, stored["migrations"])
    for old in json_util.loads(json.dumps(stored["collections"]["coach_totals"])):
        in_chips = {standard: old["figures"][f"{standard} in chips"] for standard in Standard}
        assert Totals.objects.get(pk=old["_id"]).figures == in_chips | {"version": VERSION}
    ada, guest = clients = Client(), Client()
    for client, browser in zip(clients, stored["browsers"], strict=True):
        client.cookies.load(browser["cookies"])
        for path, answer in browser["answers"].items():
            assert client.get(path, headers=JSON).json().items() >= answer.items(), path
    for round_ in Round.objects.filter(source="played"):
        assert float(records.replay(round_)[-1].net) == round_.net
    assert guest.get(f"/replay/{stored['replay']}/").status_code == 200
    assert Player("classic", guest).finish()["winner"]

    laptop = Player("custom").sign_in()
    assert laptop.state == Player("custom", ada).state
    page = laptop.client.get("/play/", follow=True).context
    assert (page["settings"].standard, page["settings"].ramp.bets[0]) == ("hilo", 5)
    assert house_rules.to_fields(page["rules"]) == laptop.state["rules"]
    assert laptop.finish()["winner"]
    assert laptop.client.get("/learn/test/").context["done"] == 1
    assert "Your best: 31" in laptop.client.get("/learn/count/countdown/").text
    student = Student(laptop.client, table="casino")
    (learner,) = stored["collections"]["learn_learner"]
    assert student.answer()["correct"]
    assert student.stored.lessons == learner["lessons"] != {}
    assert student.stored.schedule.memories.keys() >= learner["repetition"]["memories"].keys()
    recovery = {"code": stored["recovery_code"], "password": "a longer new password"}
    phone = Player("custom")
    phone.account("recover", **recovery)
    assert phone.name == "Ada"


def test_version_3(clock, settings):
    stored = data("stored-3")
    clock.now, settings.SECRET_KEY = datetime.fromisoformat(stored["now"]), stored["secret_key"]
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    upgrade(stored, stored["migrations"])
    ada, guest = clients = Client(), Client()
    for client, browser in zip(clients, stored["browsers"], strict=True):
        client.cookies.load(browser["cookies"])
        for path, answer in browser["answers"].items():
            assert client.get(path, headers=JSON).json().items() >= answer.items(), path
    for round_ in Round.objects.all():
        assert float(records.replay(round_)[-1].net) == round_.net

    host, friend = (Friend(stored["room"], client) for client in clients)
    host.do("stay")
    assert (friend.do("stay") if "stay" in friend.state["actions"] else friend.state)[
        "turn"
    ] is None
    assert Round.objects.count() == len(stored["collections"]["scores_round"]) + 2
    daily = Regular(guest)
    while daily.state["phase"] != "over":
        daily.do(by_chart(daily.state))
    daily.finish()
    assert daily.state["result"]["right"] == 10

    laptop = Player("custom").sign_in().client
    page = laptop.get("/play/", follow=True).context
    assert (page["rules"].dealt, page["settings"].ramp) == (83, ((0, 10, 20, 40, 60, 80, 100), 1))
    assert Regular(laptop).state["result"]["right"] == 9
    assert "2100-03-17" in laptop.get("/learn/").text
    assert Student(ada, decks=2, dealt=83).answer()["correct"]


def test_of_a_stored_players_two_games_learns_wins_and_no_seat_changes(settings):
    stored, learned = data("stored-2"), house_rules.to_fields(house_rules.from_fields({"decks": 8}))
    stored["collections"]["learn_learner"][0]["table"] = learned
    settings.SECRET_KEY = stored["secret_key"]
    upgrade(stored, stored["migrations"])
    ada, guest = Client(), Client()
    for client, browser in zip((ada, guest), stored["browsers"], strict=True):
        client.cookies.load(browser["cookies"])
    assert house_rules.to_fields(ada.get("/learn/").context["rules"]) == learned
    assert not guest.get("/learn/").context["standing"].has_picked
    assert (
        Player("custom", ada).state.items()
        >= stored["browsers"][0]["answers"]["/table/custom/"].items()
    )


def test_a_passed_test_keeps_its_game_against_rules_once_tried_at_the_custom_table():
    custom = Player("custom")
    student = Student(custom.client)
    student.take_test()
    custom.do("rules", blackjack="6:5")
    Session.objects.collection.update_many({}, {"$unset": {"game": ""}})
    make_one_game()
    assert student.standing.next == "ready"


def test_an_older_dump_keeps_the_game_picked_in_learn(casino, tmp_path):
    player = str(Session.objects.get().pk)
    dump = [{"model": "learn.learner", "pk": player, "fields": {"table": {"decks": 2}}}]
    (tmp_path / "old.json").write_text(json.dumps(dump))
    call_command("loaddata", tmp_path / "old.json", verbosity=0)
    assert casino.client.get("/learn/").context["rules"].decks == 2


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
