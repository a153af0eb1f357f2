"""Recent accuracy, amounts in chips, the filters, and the player's own clock."""

import html
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from bson import ObjectId
from django.utils import timezone

from coach.views import review
from scores.models import Round
from tests.support.factories import RoundFactory

pytestmark = pytest.mark.django_db


def backdate(when, **which):
    Round.objects.collection.update_many(which, {"$set": {"played_at": when}})


def copy(round_, count, **fields):
    """More rounds like it, each later than all before."""
    for _ in range(count):
        later = Round.objects.first().played_at + timedelta(milliseconds=1)
        Round.objects.collection.insert_one(
            round_.as_document() | {"_id": ObjectId(), "played_at": later} | fields
        )


@pytest.fixture
def rounds(casino, deck):
    """For 20 chips each: a hit on 20 that busts, and a stand on it that wins."""
    deck.top = "KH 7C 0S QD 5D KD 7D 0C QS"
    return [
        Round.objects.get(pk=casino.do("deal", move, bet=20)["round"]) for move in ("hit", "stay")
    ]


def page(player, query=""):
    while player.review["pending"]:
        pass
    return player.client.get(f"/review/?{query}")


def found(player, query):
    return [stored for stored, _ in page(player, query).context["rows"]]


def test_amounts_are_in_chips(casino, rounds):
    copy(rounds[1], 1, stake={"bet": 100, "chips": 1000}, net=100.0)
    shown = page(casino)
    summary = shown.context["summary"]
    (mistake,) = Round.objects.get(pk=rounds[0].pk).grade["basic"]["mistakes"]
    assert summary.actual == -20 + 20 + 100
    assert summary.cost == summary.kinds[0].cost == pytest.approx(20 * mistake["cost"])
    assert " bets" not in shown.text


def test_recent_accuracy_shows_what_a_lifetimes_hides(casino, rounds):
    wrong, right = rounds
    for round_, count in ((wrong, 99), (right, 49), (wrong, 10), (right, 90)):
        copy(round_, count)
    shown = page(casino)
    progress, summary = shown.context["progress"], shown.context["summary"]
    assert (summary.accuracy_percent, progress.accuracy, progress.before) == (
        pytest.approx(56),
        90,
        49,
    )
    assert (progress.block, progress.trend) == (50, [2, 0, 98, 80, 100])
    assert "up from 49%" in shown.text
    # One round in ten, at 80 rounds an hour.
    assert progress.hourly_cost == pytest.approx(8 * summary.cost / 110)


def test_the_usual_bet_is_the_median_and_rounds_with_no_decision_take_time(casino, rounds):
    alone = page(casino).context["progress"]
    assert (alone.decisions, alone.accuracy, alone.before, alone.trend) == (2, 50, None, [])
    copy(rounds[1], 1, stake={"bet": 500, "chips": 1000}, hinted=[0])
    copy(rounds[1], 1, hinted=[0])
    progress = page(casino).context["progress"]
    assert (progress.usual_bet, progress.decisions) == (20, 2)
    assert progress.hourly_cost == pytest.approx(alone.hourly_cost / 2)


def test_mistakes_without_a_bet_are_not_priced_at_one_bet_elsewhere(casino, rounds):
    for _ in range(3):
        casino.other_tab("classic").do("deal", "hit")
    assert page(casino).context["progress"].usual_bet == 1


def test_recent_figures_do_not_wait_for_a_long_history_to_be_graded(casino, rounds, monkeypatch):
    monkeypatch.setattr("coach.review.summary._SUMMING_BATCH", 1)
    monkeypatch.setattr("coach.review.progress._ROUNDS", 25)
    monkeypatch.setattr("coach.review.progress.GRADING_SECONDS", 60)
    copy(rounds[1], 40)
    shown = [casino.client.get("/review/").context for _ in range(2)][-1]
    assert (shown["summary"].graded, shown["progress"].accuracy) == (2, 100)


def test_a_player_who_never_bets(classic, deck):
    deck.top = "KH 7C AS QD"
    classic.do("deal")
    assert page(classic).context["progress"] is None
    deck.top = "KH 7C 0S QD"
    classic.do("deal", "stay")
    assert "After a few more decisions" in page(classic).text
    copy(Round.objects.first(), 9)
    assert "at a bet of 1<" in page(classic).text


def test_filters(casino, classic, rounds):
    wrong, right = rounds
    classic.play_round()
    other = Round.objects.get(pk=casino.other_tab("classic").do("deal", "hit")["round"])
    backdate(timezone.now() - timedelta(days=10), _id=wrong.pk)
    for query, expected in {
        "table=&period=&only=": [other, right, wrong],
        "table=+Casino": [right, wrong],
        "only=mistakes": [other, wrong],
        "period=week": [other, right],
        "period=month&only=mistakes&table=casino": [wrong],
        "table=simple": [],
    }.items():
        assert found(casino, query) == expected, query
    assert "No round matches" in page(casino, "only=public").text
    refused = page(casino, "period=ever")
    assert (refused.status_code, "today, week, month" in refused.text) == (400, True)


def test_a_filter_shows_no_ones_rounds_to_a_browser_with_no_session(client):
    RoundFactory()
    assert not client.get("/review/?table=classic").context["rows"]


def test_a_filtered_list_pages_on_past_what_it_counted(casino, rounds, monkeypatch):
    monkeypatch.setattr(review, "_COUNTED_AHEAD", 30)
    copy(rounds[0], 64)
    first = page(casino, "only=mistakes").text
    assert ("30+ rounds" in first, "only=mistakes&amp;page=2" in first) == (True, True)
    assert len(found(casino, "only=mistakes&page=4")) == 5
    for number in ("0", "-1", "x", "9" * 40):
        assert found(casino, f"only=mistakes&page={number}")


def test_rows_show_totals(casino, rounds):
    assert all(f"<b>{total}</b>" in page(casino).text for total in (25, 20, 17))


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("Asia/Calcutta", "2 Jan 04:00<"),
        ("America/New_York", "1 Jan 17:30<"),
        ("../x", "1 Jan 22:30 UTC<"),
    ],
)
def test_times_are_the_players_own(casino, rounds, zone, shown):
    backdate(datetime(2026, 1, 1, 22, 30, tzinfo=UTC))
    casino.client.cookies["zone"] = zone
    assert shown in page(casino).text
    assert shown.split(maxsplit=2)[2] in casino.client.get(f"/review/{rounds[0].pk}/").text


def test_today_starts_at_the_players_midnight(casino, rounds):
    casino.client.cookies["zone"] = "Asia/Kathmandu"
    midnight = datetime.now(ZoneInfo("Asia/Kathmandu")).replace(hour=0, minute=0, second=0)
    for round_, seconds in zip(rounds, (-5, 5), strict=True):
        backdate(midnight + timedelta(seconds=seconds), _id=round_.pk)
    assert found(casino, "period=today") == [rounds[1]]


def test_the_csv_and_the_change_of_standard_keep_the_filters(classic):
    classic.play_round()
    classic.other_tab("casino").play_round()
    page = html.unescape(classic.client.get("/review/?table=casino&page=1").text)
    for words in ("Download CSV", "plain CSV for programs"):
        (link,) = re.findall(rf'href="([^"]+)">{words}<', page)
        _, row = classic.client.get(link).getvalue().decode().splitlines()
        assert ",casino," in row
    (change,) = re.findall(r'href="([^"]+)">Change<', page)
    assert classic.client.post(change, {"standard": "perfect"}).url == "/review/?table=casino"
