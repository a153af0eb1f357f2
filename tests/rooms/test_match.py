"""A match: equal chips, hidden bets, and a winner."""

import pytest

from tests.support.friend import Friend, play_round
from tests.support.player import FETCH

pytestmark = pytest.mark.django_db
# In each round the dealer has 17, Ada 19 and Bo 16.
TOP = "KH 7C 0S 0D 9D 6S  KS 7D 0H 0C 9S 6D"


@pytest.fixture
def ada(db, clock, deck):
    deck.top = TOP
    return Friend.host(rounds=2, seconds=20)


def test_bets_are_hidden_until_the_deal(ada, bo):
    assert ada.do("bet", bet=437)["seats"][0]["bet"] == 437
    for other in (bo, Friend(ada.code)):
        assert (
            other.state["seats"][0].items() >= {"ready": True, "bet": None, "chips": 1000}.items()
        )
        assert "Bets </span>437" not in other.client.get(other.url, headers=FETCH).text
    assert "Bets </span>437" in ada.client.get(ada.url, headers=FETCH).text


def test_it_has_no_pass_hint_count_or_late_seat(ada, bo):
    assert ada.state["actions"] == ["bet", "leave"]
    ada.do("bet"), bo.do("bet")
    assert [ada.client.get(f"{ada.url}{part}/").status_code for part in ("hint", "count")] == [
        409,
        409,
    ]
    assert "Seats closed" in Friend(ada.code).post("sit", name="Cy").json()["error"]
    assert ada.post("add-bot").status_code == ada.post("rematch").status_code == 409


def test_whoever_does_not_bet_in_time_bets_1(clock, ada, bo):
    ada.do("bet")
    clock.wait(seconds=20)
    assert bo.seat["hands"][0]["bet"] == 1


def test_it_ends_with_a_winner_accuracy_and_luck_and_then_a_rematch(ada, bo):
    for _ in range(2):
        state = play_round(ada, bo)
    assert (state["phase"], state["match"], state["actions"]) == (
        "finished",
        {"round": 2, "of": 2},
        ["leave"],
    )
    first, second = bo.state["seats"]
    assert (first["chips"], first["accuracy"], second["chips"], second["accuracy"]) == (
        1020,
        1,
        980,
        0,
    )
    assert first["luck"] == pytest.approx(20 + 20 * 0.0033, abs=0.01)
    assert "Ada</bdi> wins" in bo.client.get(bo.url).text
    again = ada.do("rematch")
    assert (again["phase"], [seat["chips"] for seat in again["seats"]]) == ("betting", [1000, 1000])


def test_a_tie_is_shared(ada, bo, deck):
    deck.top = "KH 7C 0S 0D 9D 9S  KS 7D 0H 0C 9H 9C"
    for _ in range(2):
        play_round(ada, bo)
    assert "share the win" in ada.client.get(ada.url).text


def test_one_who_is_out_of_chips_watches(deck):
    deck.top = f"{TOP}  KD 7H JS 9C"
    ada = Friend.host(rounds=5)
    bo = ada.invite("Bo")
    for _ in range(2):
        play_round(ada, bo, bet=500)
    assert bo.state["actions"] == ["leave"]
    assert ada.do("bet")["phase"] == "player"


def test_one_who_is_out_of_chips_is_not_kept_waiting(clock, deck):
    deck.top = f"{TOP}  KD 7H JS 9C"
    ada = Friend.host(rounds=5, seconds=20)
    bo = ada.invite("Bo")
    for _ in range(2):
        play_round(ada, bo, bet=500)
    clock.wait(seconds=20)
    assert bo.state["match"]["round"] == 3


def test_the_result_stands_whoever_leaves_or_sits(ada, bo):
    for _ in range(2):
        play_round(ada, bo)
    luck = bo.seat["luck"]
    ada.do("leave"), bo.do("leave"), bo.do("sit", name="Bo")
    assert (bo.seat["seat"], bo.seat["luck"]) == (0, luck)
    assert "Ada</bdi> wins" in bo.client.get(bo.url).text


def test_a_match_that_ended_early_stays_ended(deck):
    deck.top = TOP
    ada = Friend.host(rounds=3)
    ada.do("add-bot")
    play_round(ada)
    ada.do("leave")
    assert ada.do("sit", name="Ada")["phase"] == "finished"
    assert ada.do("rematch")["phase"] == "betting"


def test_the_page_offers_no_bet_until_there_is_someone_to_beat(ada):
    assert 'id="next"' not in ada.client.get(ada.url).text
    ada.invite("Bo")
    assert 'id="next"' in ada.client.get(ada.url).text


def test_one_whose_time_ran_out_is_told(clock, ada, bo):
    ada.do("bet")
    clock.wait(seconds=20)
    told = ["Time ran out" in friend.client.get(ada.url).text for friend in (ada, bo)]
    assert told == [False, True]


@pytest.mark.parametrize("has_left", [False, True])
def test_a_winner_who_deletes_their_account_stays_in_the_results_without_a_name(ada, bo, has_left):
    ada.player.sign_up("Ada")
    for _ in range(2):
        play_round(ada, bo)
    if has_left:
        ada.do("leave")
    ada.player.account("delete")
    page = bo.client.get(bo.url)
    assert [(seat.name, seat.chips) for seat in page.context["state"].finishers] == [
        ("Left", 1020),
        ("Bo", 980),
    ]
    assert "Ada" not in page.text
