"""GET /odds/"""

import re

import pytest

from blackjack.cards import points
from tests.support.player import JSON, Player

pytestmark = pytest.mark.django_db


def odds(client, **query):
    return client.get("/odds/", query, headers=JSON)


@pytest.mark.parametrize("player", ["10 6", "T,6", " k , 6 ", "KH 6s", "(10♥; 6♠)", ["Q", "6"]])
def test_cards_as_people_type_them(client, player):
    clean = odds(client, table="casino", player="0,6", dealer="0").json()
    assert odds(client, table=" Casino", player=player, dealer="j").json() == clean


@pytest.mark.parametrize(
    ("cards", "spellings"),
    [
        ("A,7", ["A7", "a7", "A-7", "ace, seven", "soft 18", " Soft  18", "S18", "As7h", "A & 7"]),
        ("8,8", ["88", "8-8", "pair of 8s", "a pair of eights", "two 8s", "Eights"]),
        ("0,0", ["TT", "KQ", "1010", "10-10"]),
        ("0,6", ["10-6", "T6", "106", "06", "king and 6"]),
        ("2,2", ["22"]),
    ],
)
def test_hands_as_players_write_them(client, cards, spellings):
    clean = odds(client, table="casino", player=cards, dealer="9").json()["ev"]
    for typed in spellings:
        assert odds(client, table="casino", player=typed, dealer="nine").json()["ev"] == clean, (
            typed
        )


@pytest.mark.parametrize("total", range(5, 22))
def test_a_total_is_a_hard_hand_that_is_no_pair_and_the_answer_names_it(client, total):
    answer = odds(client, table="casino", player=f"hard {total}", dealer="9").json()
    assert sum(map(points, answer["player"])) == total
    assert "A" not in answer["player"]
    assert "split" not in answer["ev"]


def test_the_page_names_a_totals_cards_and_marks_its_cell(client):
    page = client.get("/odds/", {"table": "casino", "player": "16", "dealer": "K"}).text
    assert "Read as 10, 6 against K." in page
    assert re.findall(r'marked"><a href="[^"]*cell=([\w-]+)', page) == ["hard-16-10"]


def test_a_bare_total_gets_the_charts_play(client):
    advice = client.get("/odds/?table=casino&player=12&dealer=4").context["advice"]
    assert (advice.right, advice.aside) == ("stay", "")


def test_a_page_for_the_custom_table_has_the_players_own_rules():
    custom = Player("custom")
    custom.do("rules", decks=2)
    for page in ("/odds/", "/strategy/"):
        assert custom.client.get(page, {"table": "custom"}, follow=True).context["rules"].decks == 2


def test_any_house_rules(client):
    hand = {"table": "custom", "player": "6,5", "dealer": "A"}
    assert odds(client, **hand).json()["best"] == "hit"
    assert odds(client, **hand, soft17="HIT ").json()["best"] == "double"
    assert list(odds(client, **hand, hole="none").json()["ev"]) == ["hit", "stay", "double"]


def test_seen_cards_count(client):
    hand = {"player": "0,6", "dealer": "0"}
    assert odds(client, **hand).json()["best"] == "hit"
    assert odds(client, **hand, seen="5 5 4 4").json()["best"] == "stay"


def test_hands_with_no_choice(client):
    assert odds(client, table="casino", player="A K", dealer="A").json()["ev"] == {"stay": 1.5}
    assert odds(client, player="A K", dealer="A").json()["ev"] == {"stay": pytest.approx(34 / 49)}
    assert list(odds(client, table="casino", player="7 7 7", dealer="2").json()["ev"]) == ["stay"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"player": "A A A A A"}, "5 aces, and one deck has only 4"),
        ({"player": "6 6", "seen": "6 6 6"}, "5 sixes"),
        ({"seen": "K K K K K"}, "5 kings"),
        ({"player": "KH kh"}, "2 of the king of hearts"),
        ({"seen": "10 " * 16}, "17 ten-value cards"),
        ({"player": "K Q 5"}, "bust, with 25"),
        ({"table": "simple", "player": "A A", "dealer": ""}, "bust, with 22"),
        ({"table": "simple"}, "shows no card"),
        ({"player": "K"}, "“Your cards” needs at least two"),
        ({"player": "10"}, "10 could be one card or a total"),
        ({"player": "soft 9"}, "soft total is from 12 to 21"),
        ({"seen": "x"}, "In “Other cards seen”"),
        ({"table": "custom", "decks": "9"}, "decks must be one of 1, 2"),
        ({"table": "casino", "decks": "2"}, "rules are fixed"),
        ({"dealer": ""}, "exactly one"),
        ({"dealer": "5 6"}, "exactly one"),
        ({"player": "K 1"}, "In “Your cards”, '1' is not a card"),
        ({"table": "poker"}, "table must be"),
        ({"seen": "2," * 1001}, "over the limit"),
        ({"seen": "10 " * 14 + "9 8 7 4 3 " * 4 + "6 6 6"}, "Too many cards are seen"),
        (
            {"table": "casino", "player": "2 3", "dealer": "A"}
            | {"seen": "A 2 3 " * 23 + "4 5 6 7 8 9 " * 24},
            "must have a blackjack",
        ),
    ],
    ids=lambda value: str(value)[:40],
)
def test_an_impossible_hand_names_its_cause(client, query, cause):
    query = {"table": "classic", "player": "0 6", "dealer": "5"} | query
    response = odds(client, **query)
    assert response.status_code == 400
    assert cause in response.json()["error"]
    assert client.get("/odds/", query).status_code == 400


def test_the_page_keeps_what_was_typed_as_text(client):
    page = client.get("/odds/", {"player": '"><script>'}).text
    assert 'value="&quot;&gt;&lt;script&gt;"' in page


@pytest.mark.parametrize(("table", "cells"), [("simple", 18), ("classic", 260), ("casino", 350)])
def test_each_table_has_its_chart_and_needs_no_session(client, table, cells):
    response = client.get("/odds/", {"table": table})
    assert response.text.count("<td class=") == cells
    assert not response.cookies
