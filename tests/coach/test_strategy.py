"""GET /strategy/"""

import random
import re
import statistics
from datetime import timedelta

import pytest
from django.utils import timezone

from blackjack import house_rules
from blackjack.cards import DECK
from blackjack.odds.chart import basic_strategy
from blackjack.odds.trip import deviation, trip
from blackjack.round import act, deal
from blackjack.rules import CASINO, CLASSIC, SIMPLE
from coach.models import StoredChart
from coach.models import chart as store
from coach.strategy import charts, edges
from game.house_wording import PRESETS
from tests.support.by_chart import chart_play
from tests.support.player import JSON
from tests.support.races import at_once

pytestmark = pytest.mark.django_db
SIX_TO_FIVE = {"soft17": "hit", "blackjack": "6:5", "surrender": "none"}


def test_the_json(client):
    answer = client.get("/strategy/", headers=JSON).json()
    assert answer["rules"] == house_rules.to_fields(CASINO)
    assert answer["house_edge"] == pytest.approx(0.0033, abs=1e-5)
    assert answer["chart"]["hard"]["16"]["0"][:3] == ["surrender", "hit", "stay"]
    assert [list(rows) for rows in answer["chart"].values()] == [
        [str(total) for total in range(4, 21)],
        [str(total) for total in range(12, 21)],
        list("A234567890"),
    ]


@pytest.mark.parametrize("typed", ["6:5", " 6/5", "6 to 5", "6-5"])
def test_rules_as_people_type_them(client, typed):
    query = {"blackjack": typed, "soft17": "Hit", "surrender": "NONE", "dealt": "75%"}
    edge = client.get("/strategy/", query, headers=JSON).json()["house_edge"]
    assert edge == pytest.approx(0.019751, abs=1e-6)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("decks=0", "decks must be one of 1, 2, 3"),
        ("vs-double=8-11", "double must be one of any, 9-11, 10-11"),
        ("hole=none&surrender=late", "surrender must be none"),
        ("table=poker", "table must be"),
        ("bankroll=5&bet=10", "cover at least one bet"),
        ("hours=nan", "“Hours” must be a number"),
        ("bankroll=1.000", "thousands or decimals"),
    ],
)
def test_a_bad_field_is_named(client, query, cause):
    response = client.get(f"/strategy/?{query}")
    assert (response.status_code, cause in response.text) == (400, True)


@pytest.mark.parametrize("query", ["table=simple", "table=classic", "soft17=hit", "decks=1&das=no"])
def test_every_code_is_in_the_legend_and_every_cell_opens(client, query):
    response = client.get(f"/strategy/?{query}")
    cells = re.findall(r'href="([^"#]+)#cell">(\w+)</a>', response.text)
    assert {mark for _, mark in cells} == set(
        re.findall(r'<li><span class="\w+">(\w+)', response.text)
    )
    assert "sessionid" not in response.cookies
    opened = client.get(cells[-1][0].replace("&amp;", "&")).context
    assert opened["cell"].mark == cells[-1][1]
    assert opened["reason"].startswith("Stand on")


def test_each_rules_part_adds_up_to_the_edge():
    rules = house_rules.from_fields(SIX_TO_FIVE)
    parts = {words: round(100 * edge, 2) for words, edge in edges.parts(rules)}
    assert list(parts.values()) == [0.33, 0.2, 1.36, 0.09]
    assert sum(edge for _, edge in edges.parts(rules)) == pytest.approx(-basic_strategy(rules).edge)


def test_comparing_two_games_at_the_bet_in_the_address(casino):
    casino.play_round(bet=500)
    comparison = casino.client.get("/strategy/?vs-soft17=hit&bet=25").context["comparison"]
    assert {mine.key: theirs.mark for mine, theirs in comparison.cells} == {
        "hard-11-1": "D", "hard-15-1": "R", "hard-17-1": "Rs", "soft-18-2": "Ds", "soft-19-6": "Ds",
        "pair-8-1": "Rp",
    }  # fmt: skip
    assert comparison.hourly_costs == pytest.approx([6.61, 10.54], abs=0.01)


def test_a_trips_amounts_as_people_type_them(client):
    clean = client.get("/strategy/?bankroll=1000&bet=10&hours=2.5").context["trip"]
    assert client.get("/strategy/?bankroll=1,000&bet= 10&hours=2,5").context["trip"] == clean
    assert clean["loss"] == pytest.approx(0.0033026 * 10 * 200, abs=0.01)


def test_a_long_trip_costs_the_whole_bankroll(client):
    said = client.get("/strategy/?blackjack=1:1&bet=500&hours=1000").context["trip"]
    assert (said["low"], said["high"]) == (-20_000, -20_000)
    assert said["loss"] == pytest.approx(20_000, rel=0.02)


@pytest.mark.parametrize("rules", [CASINO, PRESETS[1].rules], ids=["casino", "6:5"])
def test_a_trip_agrees_with_rounds_played_by_the_engine(rules):
    """Trips are drawn from the results of 30,000 real rounds, centred on the exact edge."""
    found, rng, shoe = basic_strategy(rules), random.Random(3), DECK * rules.decks
    published, results = charts.as_json(found), []
    for _ in range(30_000):
        round_ = deal(rules, rng.sample(shoe, 30))
        while not round_.over:
            round_ = act(round_, chart_play(published, round_))
        results.append(float(round_.net))
    assert statistics.stdev(results) == pytest.approx(deviation(rules, found), rel=0.02)
    noise = statistics.fmean(results) - found.edge
    assert abs(noise) < 0.02
    for bankroll, rounds in [(10, 80), (20, 320), (100, 320)]:
        ends = []
        for _ in range(3000):
            left = bankroll
            for result in rng.choices(results, k=rounds):
                if (left := left + result - noise) < 1:
                    break
            ends.append(left - bankroll)
        said, cuts = (
            trip(rules, found, bankroll=bankroll, rounds=rounds),
            statistics.quantiles(ends, n=20),
        )
        assert said.broke == pytest.approx(sum(e < 1 - bankroll for e in ends) / 3000, abs=0.03)
        assert said.expected_loss == pytest.approx(-statistics.fmean(ends), abs=1.1)
        assert (said.low, said.high) == pytest.approx((cuts[0], cuts[-1]), abs=2.5)


def test_workers_share_one_chart_and_only_one_works_it_out(monkeypatch):
    monkeypatch.setattr(store, "_LEASE", timedelta(hours=1))
    basic_strategy.cache_clear()
    made = at_once(*[lambda: StoredChart.objects.read_or_make(CASINO)] * 4)
    assert basic_strategy.cache_info()[:2] == (0, 1)
    assert made == [basic_strategy(CASINO)] * 4


def test_a_chart_that_a_dead_worker_began_is_taken_over_and_the_store_is_bounded(monkeypatch):
    monkeypatch.setattr(store, "_MOST", 2)
    StoredChart.objects.read_or_make(SIMPLE)
    long_ago = timezone.now() - timedelta(minutes=1)
    StoredChart.objects.collection.update_one({}, {"$set": {"chart": None, "begun": long_ago}})
    for rules in (SIMPLE, CLASSIC, CASINO):
        assert StoredChart.objects.read_or_make(rules) == basic_strategy(rules)
    assert StoredChart.objects.count() == 2
