"""Amounts, cards and rules, as players write them."""

import pytest
from django.core.exceptions import ValidationError

from common.amounts import HOURS
from common.forms import Amount
from tests.support.player import JSON

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        (
            500,
            ["$500", "€500", "500 €", "£ 500", "500 chips", "500.00", "0.5k", "\uff15\uff10\uff10"],
        ),
        (1500, ["1.5k", "1,5 K", "1,500", "1 500", "1\u202f500", "1'500", "$1,500.00", "1.500,00"]),
        (100_000, ["1,00,000", "100,000", "100k", "₹1,00,000"]),
        (2_000_000, ["2.000.000", "2m", "20,00,000"]),
        (2.5, ["2,5", "2.50", "2,50"]),
    ],
)
def test_amounts(meant, spellings):
    field = Amount("Bankroll", 1, 10_000_000)
    assert {typed: field.clean(typed) for typed in spellings} == dict.fromkeys(spellings, meant)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.500", "thousands or decimals"),
        ("1000,000", "thousands or decimals"),
        ("5$5", "a number from 1"),
        ("$", "a number from 1"),
        ("", "is empty"),
        *((typed, "a number from 1") for typed in ("1,00,00", "1 2", "5 cats", "nan", "1e3", "−5")),
        ("9" * 5000, "a number from 1"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_amount_names_its_cause(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        Amount("Bankroll", 1, 10_000_000).clean(typed)


@pytest.mark.parametrize("typed", ["4h", "4 hours", "4 Hrs", "240 min"])
def test_hours(typed):
    assert Amount("Hours", 0.5, 1000, units=HOURS).clean(typed) == pytest.approx(4)


def test_each_form_with_an_amount_reads_it_alike(casino):
    assert casino.do("deal", bet="$25")["hands"][0]["bet"] == 25
    get = casino.client.get
    typed = {"bankroll": "1,00,000", "bet": "$25", "hours": "4h"}
    clean = {"bankroll": 100_000, "bet": 25, "hours": 4}
    assert get("/strategy/", typed).context["trip"] == get("/strategy/", clean).context["trip"]
    typed, clean = {"bankroll": "1.5k", "bet6": "€200"}, {"bankroll": 1500, "bet6": 200}
    ruins = [
        get("/strategy/counting/", each).context["figures"]["ruin"] for each in (typed, clean, {})
    ]
    assert ruins[0] == ruins[1] != ruins[2]


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [
        ({"player": "8s"}, "8, 8 against 9"),
        ({"player": "10s"}, "10, 10 against 9"),
        ({"player": "8's"}, "8, 8 against 9"),
        ({"player": "2 eights"}, "8, 8 against 9"),
        ({"player": "8s 7h"}, "8♠, 7♥ against 9"),
        ({"player": "2, 8s"}, "2, 8♠ against 9"),
        ({"player": "three 4s"}, "4, 4, 4 against 9"),
        ({"player": "a 7"}, "A, 7 against 9"),
        ({"player": "a 7 and a 5"}, "7, 5 against 9"),
        ({"player": "king of hearts and a six"}, "K♥, 6 against 9"),
        ({"player": "A seven 4"}, "A, 7, 4 against 9"),
        ({"player": "A six"}, "A, 6 against 9"),
        ({"player": "A A and a 5"}, "A, A, 5 against 9"),
        ({"player": "a 2, a 3 and an ace"}, "2, 3, A against 9"),
        ({"player": "10 6s"}, "10, 6♠ against 9"),
        ({"seen": "2 3 4s"}, "10, 6 against 9, with 2, 3, 4♠ seen"),
        ({"seen": "A king 5"}, "10, 6 against 9, with A, K, 5 seen"),
        ({"player": "16 hard"}, "10, 6 against 9"),
        ({"player": "18 soft"}, "A, 7 against 9"),
        ({"player": "16 vs 10", "dealer": ""}, "10, 6 against 10"),
        ({"player": "16v10", "dealer": "K"}, "10, 6 against K"),
        ({"player": "8s against an ace", "dealer": ""}, "8, 8 against A"),
        ({"dealer": "an ace"}, "10, 6 against A"),
        ({"dealer": "a 7"}, "10, 6 against 7"),
        ({"seen": "two 5s"}, "10, 6 against 9, with 5, 5 seen"),
        ({"seen": "four 10s"}, "10, 6 against 9, with 10, 10, 10, 10 seen"),
        ({"seen": "2 aces, one 4 and two sixes"}, "10, 6 against 9, with A, A, 4, 6, 6 seen"),
        ({"seen": "5s"}, "10, 6 against 9, with 5♠ seen"),
    ],
    ids=str,
)
def test_the_calculator_shows_how_it_read_the_cards(client, typed, read_as):
    page = client.get("/odds/", {"table": "casino", "player": "10 6", "dealer": "9"} | typed)
    assert (page.status_code, f"Read as {read_as}." in page.text) == (200, True)


def test_two_fives_seen_turn_a_hit_into_a_stand(client):
    hand = {"player": "10,6", "dealer": "10", "seen": "two 5s"}
    assert client.get("/odds/", hand, headers=JSON).json()["best"] == "stay"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"player": "2 8s"}, "could be 2 cards, or a 2 and the 8 of spades"),
        ({"seen": "3 5s 2 8s"}, "could be 3 cards"),
        ({"seen": "3 5s"}, "could be 3 cards"),
        ({"player": "16 vs 10"}, "different up cards"),
    ],
)
def test_unclear_cards_name_their_cause(client, typed, cause):
    answer = client.get("/odds/", {"player": "10 6", "dealer": "9"} | typed, headers=JSON)
    assert cause in answer.json()["error"]


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [
        ("soft17", "H17", "hit"),
        ("soft17", "S17", "stand"),
        ("surrender", "no", "none"),
        ("surrender", "Yes", "late"),
        ("das", "NDAS", "no"),
        ("decks", "6 decks", 6),
        ("decks", "6D", 6),
        ("blackjack", "3 to 2", "3:2"),
        ("dealt", "75 %", 75),
    ],
)
def test_house_rules(client, field, typed, meant):
    assert client.get("/strategy/", {field: typed}, headers=JSON).json()["rules"][field] == meant
