import itertools
import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from bson import ObjectId
from django.core.management import CommandError, call_command
from django.db import NotSupportedError
from django.utils import timezone
from pymongo.errors import WriteError

from scores.models import Round, Tally
from scores.models.tally import _counting_backlog
from tests.support.factories import RoundFactory
from tests.support.failpoints import refusing
from tests.support.races import at_once

pytestmark = pytest.mark.django_db
tally = Tally.objects


def assert_exact():
    counted = Counter(tally.wins())
    assert counted == Counter(Round.objects.values_list("winner", flat=True))
    assert tally.counts("days").total() == counted.total()


def add(count=3):
    winners = itertools.islice(itertools.cycle(["player", "dealer", "tie"]), count)
    return [RoundFactory(winner=winner) for winner in winners]


def test_folded_and_unfolded_rounds_both_count():
    add(4)
    tally.fold()
    add(1)
    assert tally.wins() == {"player": 3, "dealer": 1, "tie": 1}
    assert unfolded() == 1


def test_deletes_of_folded_and_unfolded_rounds():
    folded = add()
    tally.fold()
    add()
    folded[0].delete()
    assert Round.objects.filter(winner="dealer").delete()[0] == 2
    assert folded[0].delete()[0] == 0
    assert tally.wins() == {"player": 1, "dealer": 0, "tie": 2}


def test_saving_a_folded_round_does_not_count_it_again():
    round_ = add(1)[0]
    tally.fold()
    Round.objects.get(pk=round_.pk).save()
    assert_exact()


@pytest.mark.parametrize(
    "change",
    [
        {"winner": "tie"},
        {"table": "simple"},
        {"played_at": datetime(2020, 1, 1, tzinfo=UTC)},
        {"player": ObjectId()},
    ],
)
def test_a_change_that_the_tally_would_miss_is_refused(change):
    round_ = RoundFactory()
    tally.fold()
    round_.net = 5
    round_.save()
    with pytest.raises(NotSupportedError, match="tally"):
        Round.objects.update(**change)
    with pytest.raises(NotSupportedError, match="tally"):
        Round.objects.update_or_create(change, pk=round_.pk)
    assert not Round.objects.filter(**change).exists()
    assert Round.objects.get().net == 5
    assert_exact()


@pytest.mark.parametrize("deleting", [False, True])
@pytest.mark.parametrize(
    ("collection", "unless"),
    [
        ("scores_round", {"batch": {"$ne": 2}}),
        ("scores_round", {"$or": [{"batch": {"$ne": 2}}, {"winner": "player"}]}),
        ("scores_tally", {"folded": 1}),
        ("scores_round", {"counted": None}),
        ("scores_round", {"$or": [{"counted": None}, {"winner": "player"}]}),
    ],
    ids=["before the claim", "in the claim", "before the commit", "after it", "in the finish"],
)
def test_a_fold_that_dies_at_any_step(collection, unless, deleting):
    add()
    tally.fold()
    add()
    work = Round.objects.filter(winner="tie").delete if deleting else tally.fold
    with refusing(collection, unless), pytest.raises(WriteError):
        work()
    assert_exact()
    add()
    assert_exact()
    kept, fresh = tally.recount(repair=False)
    assert kept == fresh
    assert_exact()


def test_a_failed_fold_does_not_fail_the_round_that_set_it_off(monkeypatch):
    monkeypatch.setattr("scores.models.round.FOLD_EVERY", 1)
    with refusing("scores_tally", unless={"folded": 0}):
        assert Round.objects.store(RoundFactory.build())
    assert tally.wins()["player"] == 1


def test_a_stalled_fold_cannot_commit_over_a_newer_one():
    add()
    stalled = tally._begin()
    add()
    Round.objects.filter(winner="tie").delete()
    assert not tally._commit(stalled, {"wins": Counter(), "days": Counter()})
    assert_exact()


def test_stores_folds_deletes_and_reads_all_at_once():
    def store(seed):
        rng = random.Random(seed)
        for _ in range(60):
            Round.objects.store(RoundFactory.build(winner=rng.choice(["player", "dealer"])))
            if rng.random() < 0.2:
                tally.fold()

    def delete():
        for _ in range(15):
            Round.objects.filter(winner="dealer").delete()

    def read():
        for _ in range(100):
            before = Round.objects.filter(winner="player").count()
            counted = tally.wins()["player"]
            assert before <= counted <= Round.objects.filter(winner="player").count()

    at_once(lambda: store(1), lambda: store(2), lambda: store(3), delete, delete, read)
    assert_exact()


@pytest.fixture
def backlog(monkeypatch):
    """100 rounds, with the tally's sizes scaled down to match."""
    for name, size in {"_STEP": 4, "_BACKLOG": 10, "_BACKLOG_FOLD": 20}.items():
        monkeypatch.setattr(f"scores.models.tally.{name}", size)
    Round.objects.collection.insert_many(r.as_document() for r in RoundFactory.build_batch(100))


def unfolded():
    return Round.objects.collection.count_documents({"counted": None})


def test_a_fold_in_a_request_takes_only_a_bounded_part_of_a_backlog(backlog):
    tally.fold()
    assert unfolded() == 96
    assert_exact()


def test_a_page_does_not_wait_for_a_backlog_to_be_counted(backlog, client):
    assert client.get("/").context["tally"] == "Wins: Dealer 0, Player 10"
    assert client.get("/score").json()["player"] == 100
    tally.fold_backlog()
    assert unfolded() == 0
    assert client.get("/").context["tally"] == "Wins: Dealer 0, Player 100"


def test_the_count_is_exact_while_a_backlog_is_folded():
    imported = RoundFactory.build().as_document()
    Round.objects.collection.insert_many(imported | {"_id": ObjectId()} for _ in range(12_000))
    counts = set()

    def read():
        while unfolded():
            counts.add(tally.wins()["player"])

    at_once(tally.fold_backlog, read)
    assert counts == {12_000}


def test_only_one_request_at_a_time_counts_a_backlog(backlog, client):
    with _counting_backlog:
        refused = client.get("/score")
        assert client.get("/").status_code == 200
    assert (refused.status_code, refused["Retry-After"]) == (503, "2")


def test_a_backlog_may_hold_a_later_versions_table(backlog):
    RoundFactory(table="later", winner="tie")
    assert tally.wins()["tie"] == tally.wins("later")["tie"] == 1


def test_deleting_from_the_far_end_of_a_backlog(backlog):
    RoundFactory(winner="tie").delete()
    Round.objects.first().delete()
    assert tally.wins() == {"player": 99, "dealer": 0, "tie": 0}


def test_a_recount_takes_in_a_backlog(backlog):
    kept, fresh = tally.recount(repair=False)
    assert kept["wins"] == fresh["wins"] == {"classic:player": 100}


def test_an_imported_round_needs_no_table():
    Round.objects.collection.insert_one({"winner": "tie", "played_at": timezone.now()})
    tally.fold()
    assert (unfolded(), tally.counts("wins")) == (0, {":tie": 1})


def test_an_interrupted_recount_holds_up_folds_for_seconds():
    add()
    with refusing("scores_tally", unless={"folded": 0}), pytest.raises(WriteError):
        tally.recount(repair=False)
    assert Tally.objects.get().busy_until <= timezone.now() + timedelta(seconds=10)


def test_recount_finds_and_repairs_a_change_made_behind_the_tallys_back():
    add()
    out = StringIO()
    call_command("recount", stdout=out)
    assert out.getvalue() == "The tally matches all 3 rounds.\n"
    Round.objects.collection.delete_one({"winner": "tie"})
    with pytest.raises(CommandError, match="--repair"):
        call_command("recount", stdout=out)
    assert "classic:tie: tally 1, rounds 0" in out.getvalue()
    call_command("recount", "--repair", stdout=out)
    assert_exact()
