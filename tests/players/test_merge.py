"""Signing in with a guest's history."""

import pytest
from django.db import Error
from pymongo.errors import PyMongoError

from blackjack.rules import CASINO
from coach.models import Totals
from game.models import Session
from game.seat import Seat
from players import closing, ownership
from players.models import Account
from scores.models import Round
from tests.support.failpoints import refusing
from tests.support.player import Player
from tests.support.races import at_once

pytestmark = pytest.mark.django_db
WIN, BAD_HAND = "KH 7C 0S QD", "KH QC 0S 6D"


@pytest.fixture
def ada(casino, deck):
    """She has won 10 chips, and has 16 against a king in play."""
    deck.top = f"{WIN} {BAD_HAND}"
    casino.sign_up().play_round()
    casino.do("deal")
    assert casino.review["rounds"] == 1
    return casino


@pytest.fixture
def guest(ada, deck):
    """Two wins of 500, reviewed since."""
    deck.top = f"{WIN} {WIN} {BAD_HAND}"
    guest = Player("casino")
    for _ in range(2):
        guest.play_round(bet=500)
    assert guest.review["rounds"] == 2
    return guest


def test_it_brings_the_rounds_but_no_chips_and_leaves_the_accounts_hand(ada, guest):
    tally = guest.client.get("/score").json()
    assert guest.sign_in().state == ada.state == ada.look()
    assert ada.state["chips"] == 1000
    assert ada.review == {"rounds": 3, "decisions": 3, "mistakes": 0, "pending": 0}
    assert guest.client.get("/score").json() == tally
    assert (Totals.objects.count(), Session.objects.count()) == (1, 3)


@pytest.mark.parametrize("no", ["no", " No ", "off", "0"])
def test_unticked_the_rounds_stay_in_the_tally_alone(ada, guest, no):
    assert guest.sign_in(merge=no).review["rounds"] == 1
    assert Round.objects.filter(player=None).count() == 2


def test_an_unclear_answer_is_refused(ada, guest):
    assert guest.account("login", merge="maybe").json() == {"error": "merge must be yes or no."}
    assert guest.review["rounds"] == 2


@pytest.mark.parametrize("merge", ["yes", "no"])
def test_the_guests_bad_hand_stands_and_counts(ada, guest, merge):
    round_id = guest.do("deal")["round"]
    assert "You have a hand in play" in guest.client.get("/account/login/").text
    guest.sign_in(merge=merge)
    lost = Round.objects.get(pk=round_id)
    assert (lost.winner, lost.actions, lost.automatic) == ("dealer", ["stay"], [0])
    assert guest.client.get("/score").json() == {"dealer": 1, "player": 3, "ties": 0}


def test_the_sites_stand_is_not_the_players_mistake(ada, guest):
    round_id = guest.do("deal")["round"]
    assert guest.sign_in().review == {"rounds": 4, "decisions": 3, "mistakes": 0, "pending": 0}
    assert "Not graded" in guest.client.get(f"/review/{round_id}/").text


def test_every_table_is_finished_whatever_it_was_waiting_for(ada, deck):
    deck.top = "AH 7C 8S 8D"
    guest = Player("casino")
    assert guest.do("deal")["phase"] == "insurance"
    guest.other_tab("custom").do("deal", "decline", "split")
    deck.top = "2H 3C"
    guest.other_tab("simple").do("deal")
    assert guest.sign_in().review["rounds"] == 4


def test_the_guests_live_shoe_can_be_checked_afterwards(classic, casino):
    classic.sign_up()
    casino.play_round()
    assert Round.objects.get().shuffle["server_seed"] is None
    casino.sign_in()
    assert Round.objects.get().shuffle["server_seed"]


def test_a_repeat_doubles_nothing(ada, guest):
    tabs = [guest.other_tab() for _ in range(4)]
    at_once(*(tab.sign_in for tab in tabs[:3]))
    tabs[3].sign_in().sign_in()
    assert (ada.review["rounds"], ada.review["decisions"], ada.look()["chips"]) == (3, 3, 1000)


def test_a_move_that_was_on_its_way_is_not_played_on_a_closed_game(ada, guest):
    player, seat = Session.objects.get(key=guest.key).pk, Seat.load(CASINO, guest.stored_seat)
    ownership.close({"_id": player}, heir=None)
    dealt = seat.deal(bet=1, player_seed="")
    assert not Session.objects.move_seat(player, "casino", seat.step, dealt.dump())


@pytest.mark.parametrize("done", range(4))
def test_a_crash_after_any_write_loses_and_doubles_nothing(ada, guest, monkeypatch, done):
    """It stops before storing the hand that stood, or before moving one of the three rounds."""
    monkeypatch.setattr(closing, "_BATCH", 1)
    guest.do("deal")
    player = Session.objects.get(key=guest.key).pk
    own = [r.pk for r in Round.objects.played_by(player)]
    stuck = [
        {"_id": {"$in": own}},
        {"_id": {"$ne": own[0]}},
        {"_id": {"$ne": own[1]}},
        {"$or": [{"player": player}, {"automatic": []}]},
    ][done]
    with refusing("scores_round", unless=stuck), pytest.raises((Error, PyMongoError)):
        guest.account("login")
    assert ownership.closed() == [player]
    assert ada.review["rounds"] < 4
    at_once(closing.finish_all, closing.finish_all)
    assert guest.sign_in().review == {"rounds": 4, "decisions": 3, "mistakes": 0, "pending": 0}
    assert (ownership.closed(), Round.objects.count()) == ([], 4)


def test_a_long_history_is_finished_in_the_background(ada, guest, monkeypatch):
    monkeypatch.setattr(closing, "_BATCH", 1)
    monkeypatch.setattr("players.closing._REQUEST_SECONDS", 0)
    assert guest.sign_in().review["rounds"] == 2
    closing.finish_all()
    assert guest.review["rounds"] == 3


def test_one_account_is_never_merged_into_another(ada, guest):
    guest.sign_up("Bob").sign_in("Ada")
    assert (guest.review["rounds"], Account.objects.count()) == (1, 2)
    assert guest.sign_in("Bob").review["rounds"] == 2


def test_an_account_that_is_deleted_halfway_through_keeps_no_round_or_link(ada, guest, monkeypatch):
    for round_ in Round.objects.all():
        guest.client.post(f"/review/{round_.pk}/share/", {"public": "on"})
    with monkeypatch.context() as slow:
        slow.setattr(closing, "_BATCH", 1)
        slow.setattr("players.closing._REQUEST_SECONDS", 0)
        guest.sign_in()
    ada.account("delete")
    closing.finish_all()
    assert set(Round.objects.values_list("player", "share")) == {(None, "")}
