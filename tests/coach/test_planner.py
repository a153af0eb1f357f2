"""The planner's page and JSON, and the table that it opens."""

import math
import re

import pytest

import blackjack
from coach.models import StoredChart
from tests.support.friend import Friend
from tests.support.player import JSON

pytestmark = pytest.mark.django_db
URL = "/strategy/counting/"


def plan(client, **fields):
    answer = client.get(URL, fields, headers=JSON)
    assert answer.status_code == 200, answer.content
    return answer.json()


def bets(*amounts):
    return {f"bet{n}": amount for n, amount in enumerate(amounts)}


def test_the_json(client):
    found = plan(client, pace=50, hours=1000)
    assert found["bets"] == [10, 10, 20, 40, 60, 80, 100]
    assert (found["win"], found["deviation"]) == pytest.approx((12, 250), rel=0.05)
    assert found["n0"] == pytest.approx(100 * (found["deviation"] / found["win"]) ** 2)
    assert found["score"] == pytest.approx(10**6 / found["n0"])
    assert found["ruin"] == pytest.approx(
        math.exp(-20_000 * found["win"] / found["deviation"] ** 2)
    )
    assert 0 < found["trip_ruin"] < found["ruin"]
    assert found["hourly_win"] == pytest.approx(found["win"] / 2)
    assert plan(client, bankroll=round(found["bankroll_needed"]))["ruin"] == pytest.approx(
        0.05, 0.01
    )


def test_a_losing_ramp_has_no_n0(client):
    found = plan(client, **bets(*[10] * 7))
    assert [found[name] for name in ("n0", "score", "bankroll_needed", "ruin")] == [None] * 3 + [1]


def test_it_is_the_librarys_plan(client):
    amounts = (0, 25, 100, 600, 1000, 5000, 100_000)
    found = plan(client, decks=2, dealt=83, indices=7, sit_out=1, **bets(*amounts))
    rules = blackjack.casino_rules(decks=2, dealt=83)
    assert found["win"] == pytest.approx(
        blackjack.plan(rules, bets=amounts, sit_out=1, indices=7).win
    )


def test_another_depth_works_nothing_out_again(client):
    found = StoredChart.objects.forecast(blackjack.casino_rules(decks=3))
    assert StoredChart.objects.forecast(blackjack.casino_rules(decks=3, dealt=61)) is found
    charts = StoredChart.objects.count()
    for path in (URL, "/strategy/indices/"):
        assert "83% dealt" in client.get(path, {"decks": 3, "dealt": 83}).text
    assert StoredChart.objects.count() == charts


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"dealt": "1 deck"}, {"dealt": 83}),
        ({"decks": "Double", "dealt": "0,7 Decks cut off"}, {"decks": 2, "dealt": 65}),
        ({"dealt": "5 decks dealt"}, {"dealt": 83}),
        ({"dealt": "2/3"}, {"dealt": 67}),
        ({"dealt": "5/6"}, {"dealt": "83 %"}),
        ({"spread": "1-12", "risk": "5%"}, {"spread": 12, "risk": 5}),
        ({"spread": "$10 to $1,000"}, {"spread": "10-1k"}),
        ({"indices": "Best 10", "sit_out": "−1"}, {"indices": 10, "sit_out": -1}),
        ({"hours": "90 min", "bankroll": "$1.5k"}, {"hours": 1.5, "bankroll": 1500}),
    ],
)
def test_fields_as_people_type_them(client, typed, clean):
    assert plan(client, **typed) == plan(client, **clean) != plan(client)


def test_a_spread_and_a_risk_choose_the_bets(client):
    asked = {"bankroll": 20_000, "spread": 12, "risk": 5}
    found = plan(client, bet0="ignored", **asked)
    assert max(found["bets"]) <= 12 * min(found["bets"])
    assert 0.045 < found["ruin"] <= 0.05
    assert plan(client, bankroll=20_000, **bets(*found["bets"])) == found
    shown = re.findall(r'name="bet\d" value="(\d+)"', client.get(URL, asked).text)
    assert list(map(int, shown)) == found["bets"]


def test_a_spread_may_be_a_tables_limits(client):
    found = plan(client, bankroll=60_000, spread="25-330")["bets"]
    assert (found[0] >= 25, found[-1]) == (True, 330)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("", "This wins in the long run"),
        ("bet2=10&bet3=10&bet4=10&bet5=10&bet6=10", "This ramp loses"),
        ("bet2=10&bet3=20&bet4=20&bet5=30&bet6=30", "too small"),
        ("blackjack=6:5", "This game can't be beaten"),
        ("bankroll=500", "likely go broke"),
        ("decks=1&blackjack=6:5&dealt=50&bet2=10&bet3=10&bet4=10&bet5=100", "figures are ranges"),
    ],
)
def test_the_verdict(client, query, words):
    assert words in client.get(f"{URL}?{query}").text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("bankroll=lots", "must be a number"),
        ("bankroll=+", "“Bankroll” is empty"),
        ("bet3=", "“Bet at +3” is empty"),
        ("bet3=100001", "from 0 to 100,000"),
        ("&".join(f"bet{n}=0" for n in range(7)), "every round"),
        ("dealt=91", "from 50 to 90"),
        ("dealt=1.5", "1.5 decks cut off"),
        ("dealt=4 decks", "from 50 to 90"),
        ("indices=-1", "indices must be"),
        ("sit_out=9", "from -10 to 5"),
        ("spread=1", "No ramp within that spread wins"),
        ("spread=12&bankroll=50", "bankroll is too small"),
        ("spread=25-300", "bankroll is too small"),
        ("spread=300-25", "times its start"),
        ("spread=12&risk=0", "from 0.01 to 99"),
        ("table=classic", "casino rules"),
    ],
)
def test_a_bad_field_is_named(client, query, words):
    page, answer = (client.get(f"{URL}?{query}", headers=headers) for headers in ({}, JSON))
    assert (page.status_code, answer.status_code) == (400, 400)
    assert words in page.text
    assert words in answer.json()["error"]


@pytest.mark.parametrize(("indices", "listed"), [("none", 0), ("7", 7)])
def test_its_card_lists_the_indices_that_it_is_for(client, indices, listed):
    page = client.get(URL, {"indices": indices})
    assert page.context["indices"] == client.get("/strategy/indices/").context["indices"][:listed]
    assert f'<option value="{indices}" selected>' in page.text


def test_practising_opens_a_full_table_with_the_game_and_the_ramp(client):
    fields = {"decks": 2, "dealt": 83, "sit_out": -1} | bets(25, 25, 50, 100, 200, 300, "$1,000")
    assert "scaled to its chips: 5, 5, 10, 20, 40, 60, 200" in client.get(URL, fields).text
    page = client.post("/rooms/practise/", fields, follow=True)
    state = Friend(page.request["PATH_INFO"].split("/")[2], client).state
    assert [seat["bot"] for seat in state["seats"]] == [False] + [True] * 4
    assert (state["rules"]["decks"], state["rules"]["dealt"]) == (2, 83)
    assert page.context["settings"].ramp == ((5, 5, 10, 20, 40, 60, 200), -1)
    assert page.context["settings"].standard == "hilo"
    assert re.findall("<dd>(.*?)</dd>", page.text)[:3] == ["Pass", "5", "5"]
    assert page.context["bet"] == 5
    assert client.get("/play/", follow=True).context["rules"].dealt == 83


def test_practising_a_bad_plan_keeps_what_was_typed_and_changes_nothing(client):
    page = client.post("/rooms/practise/", {"decks": 2, "bet3": "lots", "hours": 17}, follow=True)
    assert (page.status_code, 'value="17"' in page.text) == (400, True)
    assert client.get("/play/")["Location"] == "/table/classic/"
