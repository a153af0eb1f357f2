"""GET /table/NAME/hint/, and the coach's switch."""

import re

import pytest

from blackjack.odds.values import expected_values
from tests.support.player import FETCH

pytestmark = pytest.mark.django_db


def hint(player, **headers):
    return player.client.get(player.url + "hint/", headers=headers)


def test_a_hint_prices_each_legal_action_and_changes_nothing(casino, deck):
    deck.top = "KH 7C 0S 6D"
    state = casino.do("deal")
    answer = hint(casino).json()
    assert (answer["best"], list(answer["ev"])) == ("surrender", state["actions"])
    assert answer["chart"] == "surrender"
    assert answer["ev"]["hit"] == pytest.approx(-0.5347, abs=1e-4)
    assert casino.look() == state


def test_the_hint_counts_the_cards_of_earlier_rounds(casino, deck):
    deck.top = "5H 5C 5S 5D KS  KH 7C 0S 6D"
    casino.do("deal", "stay", "deal")
    query = "/odds/?table=casino&player=0,6&dealer=K&seen=5,5,5,5,K"
    calculated = casino.client.get(query, headers={"Accept": "application/json"}).json()
    assert hint(casino).json() == calculated


def test_insurance(casino, deck):
    deck.top = "AH 7C 0S 6D"
    casino.do("deal")
    assert hint(casino).json()["ev"] == {
        "insure": pytest.approx((3 * 95 / 309 - 1) / 2),
        "decline": 0,
    }
    assert "Decline insurance: it pays 2 to 1" in hint(casino, **FETCH).text


def test_no_decision_is_a_conflict(classic):
    assert (hint(classic).status_code, hint(classic).json()["state"]["step"]) == (409, 0)
    classic.play_round()
    assert hint(classic, Accept="text/html").status_code == 409


def test_the_page_shows_a_reason_and_the_bust_chance_and_marks_the_button(classic, deck):
    deck.top = "KH 7C 0S 6D"
    classic.do("deal")
    page = hint(classic, Accept="text/html").text
    assert "Hit hard 12 to 16 against 7 to ace: the dealer will usually make 17 to 21." in page
    assert re.findall(r'suggested" id="(\w+)"', page) == ["hit"]
    assert "A hit busts 59% of the time." in page


def test_with_the_coach_off_a_move_does_no_odds_work(classic, deck):
    deck.top = "KH 7C 2S 6D"
    before = expected_values.cache_info()
    classic.do("deal")
    assert "badge" not in classic.post("stay", headers=FETCH).text
    assert expected_values.cache_info() == before


@pytest.mark.parametrize(
    ("top", "comment"),
    [
        ("KH 7C 0S 6D KS", "Hitting on 16 was the right choice."),
        ("KH 7C 0S QD AS", "Hitting on 20 gave up 130% of a bet: standing was better."),
    ],
    ids=["a good choice that busts", "a bad one that makes 21"],
)
def test_the_coach_judges_the_decision_not_the_luck(classic, deck, top, comment):
    switched = classic.post("coach", coach="on", headers={})
    assert (switched.status_code, switched.cookies["coach"]["max-age"]) == (303, 365 * 86400)
    deck.top = top
    classic.do("deal")
    assert comment in classic.post("hit", headers=FETCH).text
