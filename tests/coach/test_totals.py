"""A player's running totals always equal a sum over their stored rounds."""

import random
from datetime import timedelta

import pytest
from bson import ObjectId
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from pymongo.errors import WriteError

from coach.advice.standard import Standard
from coach.models import Totals
from coach.models.graded import VERSION
from coach.plot import plot
from coach.review import summary as summaries
from game.models import Session
from scores.models import Round
from tests.support.failpoints import refusing
from tests.support.races import at_once


@pytest.fixture
def player(classic):
    classic.play_round()
    return Session.objects.get().pk


def add(player, count, *, days_ago=0):
    """Copies of the player's round, with made-up grades."""
    rng, start = random.Random(count), timezone.now() - timedelta(days=days_ago)
    played = Round.objects.filter(player=player).first().as_document()

    def copy(n):
        mistakes = [
            {"at": 0, "cost": rng.random(), "kind": rng.choice(["insurance", "hard 16 10"])}
        ] * (n % 2)
        grade = {"decisions": 2, "actual": rng.choice([-1, 1]), "expected": -0.25}
        return played | {
            "_id": ObjectId(),
            "played_at": start + timedelta(milliseconds=n),
            "winner": rng.choice(["player", "dealer"]),
            "grade": {"version": VERSION} | dict.fromkeys(Standard, grade | {"mistakes": mistakes}),
        }

    Round.objects.collection.insert_many(map(copy, range(count)))


def assert_exact(player):
    while (summary := summaries.summarise(player, Standard.BASIC)).graded < summary.rounds:
        pass
    rounds = list(Round.objects.collection.find({"player": player}))
    mistakes = [mistake for round_ in rounds for mistake in round_["grade"]["basic"]["mistakes"]]
    assert (summary.rounds, summary.mistakes) == (len(rounds), len(mistakes))
    assert summary.wins["player"] == sum(round_["winner"] == "player" for round_ in rounds)
    assert summary.cost == pytest.approx(sum(mistake["cost"] for mistake in mistakes))
    assert summary.actual == pytest.approx(
        sum(round_["grade"]["basic"]["actual"] for round_ in rounds)
    )
    return summary


def test_they_follow_new_rounds_old_imports_and_deletes(classic, player):
    assert_exact(player)
    classic.play_round()
    add(player, 30, days_ago=9)
    assert assert_exact(player).rounds == 32
    Round.objects.filter(winner="dealer").delete()
    assert_exact(player)
    Round.objects.all().delete()
    assert assert_exact(player).plot is None


def test_they_follow_a_repair_and_can_be_thrown_away(player):
    add(player, 10)
    assert_exact(player)
    Round.objects.collection.delete_one({})
    call_command("recount", "--repair")
    assert assert_exact(player).rounds == 10
    Totals.objects.collection.delete_many({})
    assert_exact(player)


def test_grades_and_totals_of_another_version_are_worked_out_again(player):
    fresh = assert_exact(player)
    old = {"decisions": 9, "actual": 9, "expected": 9, "mistakes": [{"at": 0, "kind": "Hitting"}]}
    Round.objects.update(grade=old)
    Totals.objects.update(figures=old | {"wins": {}, "kinds": {}})
    assert assert_exact(player) == fresh


def test_another_players_delete_does_not_start_them_again(player, casino):
    assert_exact(player)
    generation = Totals.objects.get().generation
    Round.objects.get(pk=casino.play_round()["round"]).delete()
    assert_exact(player)
    assert Totals.objects.get().generation == generation


@pytest.mark.parametrize(
    ("collection", "unless"),
    [
        ("coach_totals", {"version": 0}),
        ("scores_round", {"$or": [{"summed": None}, {"winner": "player"}]}),
        ("coach_totals", {"unmarked": {"$ne": []}}),
    ],
    ids=["before the swap", "among the marks", "after them"],
)
def test_a_review_that_dies_at_any_step(player, collection, unless):
    add(player, 20)
    with refusing(collection, unless), pytest.raises(WriteError):
        summaries.summarise(player, Standard.BASIC)
    assert_exact(player)


def test_a_long_wait_is_counted_only_so_far(classic, player, monkeypatch):
    monkeypatch.setattr(summaries, "_SUMMING_BATCH", 5)
    monkeypatch.setattr(summaries, "_COUNTED_AHEAD", 10)
    add(player, 16)
    assert ">5 of your 15 or more rounds" in classic.client.get("/review/").text
    assert ">10 of your 17 rounds" in classic.client.get("/review/").text


def test_many_tabs_at_once(player, monkeypatch):
    monkeypatch.setattr(summaries, "_SUMMING_BATCH", 7)
    add(player, 100)
    at_once(*[lambda: [summaries.summarise(player, Standard.BASIC) for _ in range(5)]] * 6)
    assert_exact(player)


def test_the_line_of_a_long_history_is_short_and_in_order(player):
    add(player, 999)
    summary = assert_exact(player)
    assert len(Totals.objects.get().figures["basic"]["line"]) == 251
    lines = {"actual": [0], "expected": [0]}
    for round_ in Round.objects.order_by("played_at", "id"):
        for name, line in lines.items():
            line.append(line[-1] + round_.grade["basic"][name])
    assert summary.plot == plot(**lines)


def test_a_view_reads_no_more_of_a_long_history_than_of_a_short_one(classic, player):
    def reads():
        assert_exact(player)
        classic.play_round()
        before = examined()
        assert classic.client.get("/review/").status_code == 200
        return examined() - before

    def examined():
        status = connection.cursor().db_conn.command("serverStatus")["metrics"]["queryExecutor"]
        return status["scanned"] + status["scannedObjects"]

    add(player, 520)  # A few more than the recent figures read.
    short = reads()
    add(player, 2500, days_ago=1)
    assert reads() <= short + 10
