"""POST /table/NAME/ACTION/"""

import pytest
from django.test import Client

from game import records
from game.models import Session
from scores.models import Round
from tests.support.cards import data
from tests.support.player import JSON, Player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "case", data("rounds")["cases"], ids=lambda case: f"{case['table']}: {case['name']}"
)
def test_a_worked_round_is_played_stored_and_replayed(deck, case):
    player, end = Player(case["table"]), case["end"]
    deck.top = " ".join(case["top_of_deck"])
    state = player.do("deal", *case["actions"], bet=case.get("bet", ""))
    hands = [{"cards": hand["cards"], "total": hand["total"]} for hand in state["hands"]]
    assert (state["winner"], state["dealer"], hands) == (end["winner"], end["dealer"], end["hands"])
    assert state.get("chips") == end.get("chips")

    stored = Round.objects.get()
    assert (stored.table, stored.source, stored.winner) == (case["table"], "played", end["winner"])
    assert (stored.dealer, stored.actions) == (end["dealer"], case["actions"])
    assert [hand["cards"] for hand in stored.hands] == [hand["cards"] for hand in hands]
    replayed = records.replay(stored)[-1]
    assert (list(replayed.winning_hand), replayed.net) == (stored.hand, stored.net)


@pytest.mark.parametrize(
    ("action", "step", "cause"),
    [
        ("hit", 0, "moved on"),
        ("hit", 2, "moved on"),
        ("deal", 1, "Finish this round"),
        ("double", 1, "no double"),
        ("new-shoe", 1, "no new-shoe"),
        ("rebuy", 1, "no rebuy"),
    ],
)
def test_a_stale_step_or_an_illegal_action_changes_nothing(classic, deck, action, step, cause):
    deck.top = "KH 7C 0S 6D"
    before = classic.do("deal")
    response = classic.post(action, step=step)
    assert response.status_code == 409
    assert cause in response.json()["error"]
    assert response.json()["state"] == before == classic.look()


@pytest.mark.parametrize("step", ["", "one", "1.5", "9" * 30])
def test_a_step_that_is_no_number(classic, step):
    response = classic.post("deal", step=step)
    assert (response.status_code, classic.look()["step"]) == (400, 0)
    assert "step" in response.json()["error"]


def test_a_conflict_without_javascript_shows_the_table_and_why(classic):
    response = classic.post("hit", headers={})
    assert response.status_code == 409
    assert "Deal first." in response.text
    assert "Wins: Dealer 0, Player 0" in response.text


def test_a_get_plays_nothing(classic):
    response = classic.client.get("/table/classic/deal/?step=0", headers=JSON)
    assert (response.status_code, response["Allow"], classic.look()["step"]) == (405, "POST", 0)


def test_an_unknown_action(classic):
    assert classic.post("peek").status_code == 404


def test_a_form_without_its_csrf_token_is_refused():
    player = Player("classic", Client(enforce_csrf_checks=True))
    assert player.post("deal").status_code == 403
    assert player.post("coach").status_code == 403
    assert player.look()["step"] == 0
    token = player.client.cookies["csrftoken"].value
    assert player.post("deal", csrfmiddlewaretoken=token).status_code == 200


def test_an_expired_session_is_told_so_before_any_card_is_dealt(classic):
    Session.objects.all().delete()
    response = classic.post("deal")
    assert response.status_code == 409
    assert "expired" in response.json()["error"]
    assert classic.do("deal")["step"] == 1


def test_local_deals_differ(classic):
    assert len({str(classic.play_round()["hands"]) for _ in range(5)}) > 1
