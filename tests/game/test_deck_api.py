import pytest

from benchmarks.processes import free_port
from blackjack.cards import DECK
from game import deck_api
from scores.models import Round
from tests.support.deck_server import REPLIES, WHOLE_DECK, reply_with

FAILURES = {
    **{name: reply for name, reply in REPLIES.items() if "whole" not in name},
    "a card short": reply_with(DECK[1:]),
    "a card twice": reply_with([DECK[1], *DECK[1:]]),
    "a joker": reply_with(["X1", *DECK[1:]]),
    "codes of the wrong type": reply_with([None, [], 3]),
    "a list": WHOLE_DECK | {"json": []},
    "a page": {"status": 200, "content_type": "text/html"},
    "silence": "silence",
    "a reply that trickles in": "drip",
}
del FAILURES["new_deck_and_draw_in_one_call"]


def test_the_recorded_deck_is_dealt_in_order_from_one_call(classic, deck):
    deck.reply = WHOLE_DECK
    assert classic.look()["deck"] == "api"
    assert deck.paths == []
    assert classic.play_round()["deck"] == "api"
    stored = Round.objects.get()
    assert stored.cards == [c["code"] for c in WHOLE_DECK["json"]["cards"]][: len(stored.cards)]
    assert deck.paths == ["/api/deck/new/draw/?count=52&deck_count=1"]
    assert "Cards from the Deck of Cards API" in classic.client.get("/").text


def test_the_casino_asks_once_for_six_decks(casino, deck):
    casino.play_round()
    casino.play_round()
    assert deck.paths == ["/api/deck/new/draw/?count=312&deck_count=6"]


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_is_dealt_locally_said_logged_and_not_retried(classic, deck, caplog, failure):
    deck.reply = FAILURES[failure]
    state = classic.play_round()
    assert (state["deck"], Round.objects.get().deck) == ("local", "local")
    assert state["shuffle"]["server_seed"]
    assert "shuffled locally" in classic.client.get("/").text
    assert "Deck of Cards API failed" in caplog.text
    calls = len(deck.paths)
    classic.play_round()
    assert len(deck.paths) == calls > 0


def test_a_refused_connection_keeps_the_urls_password_out_of_the_log(
    classic, deck, settings, caplog
):
    settings.DECK_API_URL = f"http://user:hunter2@127.0.0.1:{free_port()}"
    assert classic.do("deal")["deck"] == "local"
    assert "ConnectionError" in caplog.text
    assert "hunter2" not in caplog.text


def test_a_change_of_setting_is_no_failure(classic, settings):
    classic.play_round()
    settings.DECK_SOURCE = "api"
    assert "API failed" not in classic.client.get("/").text


def test_the_api_is_tried_again_after_its_rest(classic, deck, monkeypatch):
    monkeypatch.setattr(deck_api, "REST", 0)
    deck.reply = REPLIES["too_many_decks"]
    assert classic.play_round()["deck"] == "local"
    deck.reply = None
    assert classic.play_round()["deck"] == "api"
