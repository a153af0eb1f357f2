"""Rounds at a shared table."""

import hashlib
import re
from functools import partial
from random import Random

import pytest

from blackjack.cards import DECK
from blackjack.shuffle import shuffle, shuffle_discards
from game import records
from rooms import services
from rooms.models import StoredRoom
from scores.models import Round
from tests.support.failpoints import refusing
from tests.support.friend import Friend, play_round
from tests.support.player import FETCH, JSON
from tests.support.races import at_once

pytestmark = pytest.mark.django_db
# The dealer has 17, Ada 19 and Bo 16.
TOP = "KH 7C 0S 0D 9D 6S 4H"


def test_a_round_for_two(ada, bo, deck):
    deck.top = TOP
    assert ada.state["actions"] == ["bet", "pass", "leave"]
    waiting = ada.do("bet", bet=25)
    assert [(seat["ready"], seat["bet"]) for seat in waiting["seats"]] == [
        (True, 25),
        (False, None),
    ]
    dealt = bo.do("bet")
    assert (dealt["phase"], dealt["turn"], dealt["you"], dealt["actions"]) == (
        "player",
        0,
        1,
        ["leave"],
    )
    assert dealt["dealer"] == {"cards": ["KH", None], "total": 10}
    assert dealt["seats"][0]["hands"] == [{"cards": ["0S", "9D"], "total": 19, "bet": 25}]
    assert [seat["chips"] for seat in dealt["seats"]] == [975, 990]
    assert bo.post("hit").status_code == 409
    ada.do("stay")
    end = bo.do("hit", "stay")
    assert (end["phase"], end["turn"], end["dealer"]["total"]) == ("betting", None, 17)
    assert [(s["net"], s["chips"], s["ready"]) for s in end["seats"]] == [
        (25, 1025, False),
        (10, 1010, False),
    ]
    assert ada.client.get("/score?table=room").json() == {"dealer": 0, "player": 2, "ties": 0}


def test_no_answer_has_the_hole_card_or_the_shoes_secret(ada, bo):
    while True:
        ada.do("bet")
        if bo.do("bet")["phase"] == "player":
            break
        while "decline" in ada.state["actions"]:
            ada.do("decline"), bo.do("decline")
        while (turn := ada.state["turn"]) is not None:
            (ada, bo)[turn].do("stay")
    room = StoredRoom.objects.read(ada.code)
    for friend in (ada, bo, Friend(ada.code)):
        for headers in (JSON, FETCH, {}):
            text = friend.client.get(friend.url, headers=headers).text
            assert room.shoe.server_seed not in text
            assert room.next_seed not in text
            assert (room.seats[0].key in text) == (friend is ada and headers is not JSON)
        dealer = (
            friend.client.get(friend.url)
            .text.partition('class="dealer')[2]
            .partition("</section")[0]
        )
        assert re.findall(r'data-code="(.+?)"', dealer) == [room.round.dealer.cards[0], "?"]


def test_a_retry_counts_once_and_a_neighbours_move_spoils_no_step(ada, bo):
    ada.invite("Cy")
    step = ada.state["step"]
    bo.do("bet")
    assert ada.post("bet", step=step).status_code == 200
    again = ada.post("bet", step=step)
    assert (again.status_code, again.json()["state"]["step"]) == (409, step + 1)


def test_bets_made_at_the_same_moment_all_count(ada):
    friends = [ada, *(ada.invite(f"Friend {n}") for n in range(6))]
    answers = at_once(*(partial(f.post, "bet", step=0, bet=n) for n, f in enumerate(friends, 1)))
    assert [answer.status_code for answer in answers] == [200] * 7
    assert [seat["hands"][0]["bet"] for seat in ada.state["seats"]] == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(("bet", "cause"), [("501", "1 to 500"), ("", "is empty")])
def test_a_bad_bet_changes_nothing(ada, bet, cause):
    before = ada.state
    assert cause in ada.post("bet", bet=bet).json()["error"]
    assert ada.state == before


def test_all_decide_on_insurance_at_once(ada, bo, deck):
    deck.top = "AH KC 0S 0D 9D 6S"
    ada.do("bet"), bo.do("bet")
    assert bo.do("insure")["phase"] == "insurance"
    assert [seat["net"] for seat in ada.do("decline")["seats"]] == [-10, 0]


def test_a_pass_watches_the_round_and_passes_alone_are_cleared(ada, bo, deck):
    deck.top = TOP
    ada.do("pass")
    cleared = bo.do("pass")
    assert ([seat["ready"] for seat in cleared["seats"]], cleared["round"]) == (
        [False, False],
        None,
    )
    ada.do("pass")
    assert [len(seat["hands"]) for seat in bo.do("bet")["seats"]] == [0, 1]


def test_computer_players_play_basic_strategy_and_their_rounds_are_not_stored(ada, deck):
    deck.top = "6H 0C 5S 0D 6D 3S 9H 2C"
    ada.do("add-bot", "add-bot")
    state = ada.do("pass")
    assert [seat["hands"] for seat in state["seats"]] == [
        [],
        [{"cards": ["5S", "6D", "9H"], "total": 20, "bet": 20}],
        [{"cards": ["0D", "3S"], "total": 13, "bet": 10}],
    ]
    assert not Round.objects.exists()
    assert ada.client.get(f"{ada.url}count/").json()["running"] == 3
    assert ada.state["version"] == state["version"]


def test_one_tap_fills_the_table(ada):
    assert [seat["bot"] for seat in ada.do("add-bot", fill="yes")["seats"]] == [False, *[True] * 6]
    assert ada.post("add-bot").status_code == 409


def test_a_rebuy_comes_off_the_standings(ada, deck):
    deck.top = "KH QC 0S 6D  KS QD 0H 6C"
    for _ in range(2):
        play_round(ada, bet=500)
    assert ada.state["actions"] == ["pass", "rebuy", "leave"]
    assert ada.do("rebuy")["seats"][0].items() >= {"chips": 1000, "rebuys": 1}.items()
    assert "Ada</bdi> −1000" in ada.client.get(ada.url).text


def test_the_shuffle_has_every_seed_in_seat_order_and_its_log_comes_with_the_secret(ada, bo):
    promised = ada.state["next_commitment"]
    bo.do("bet", player_seed="second")
    state = ada.do("bet", player_seed="first")
    seed = hashlib.sha256(b"first\nsecond\n").hexdigest()
    assert state["shuffle"] == {"commitment": promised, "player_seed": seed, "server_seed": None}
    ada.do("leave"), bo.do("leave"), ada.do("sit", name="Ada")
    proof = ada.do("rules", decks=8)["shuffle"]
    assert (proof["seeds"], proof["log"][0]["bets"]) == (["first", "second"], [10, 10])
    assert shuffle(proof["server_seed"], seed, 6)[0] == state["dealer"]["cards"][0]
    assert {stored.shuffle["server_seed"] for stored in Round.objects.all()} == {
        proof["server_seed"]
    }


def test_one_deck_is_dealt_to_the_cut_and_its_discards_come_back_if_it_runs_out(monkeypatch):
    rng = Random(1)
    monkeypatch.setattr("game.shoes.new_seed", lambda: rng.randbytes(32).hex())
    ada = Friend.host(decks=1, dealt=85)
    friends = ada, ada.invite("Bo")
    ada.client.post("/coach/", {"standard": "perfect"})
    hints = set()
    for _ in range(200):
        ada.do("bet", bet=1)
        state = friends[1].do("bet", bet=1)
        while state["phase"] != "betting":
            for friend in friends:
                actions = friend.state["actions"]
                if friend is ada and "hit" in actions:
                    hints.add(
                        ada.client.get(f"{ada.url}hint/", headers=FETCH).context["hint"].standard
                    )
                if move := next((m for m in ("decline", "hit", "stay") if m in actions), None):
                    state = friend.do(move)
        room = StoredRoom.objects.read(ada.code)
        used = room.deal.start + room.round.drawn
        assert room.shoe.retired == (52 - used <= 7)
        if used > 52:
            break
    earlier = room.shoe.cards[: room.deal.start]
    again = shuffle_discards(room.shoe.server_seed, room.shoe.player_seed, 1, earlier)
    assert room.round.shoe[: room.round.drawn] == (
        *room.shoe.cards[room.deal.start :],
        *again[: used - 52],
    )
    assert (used > len(DECK), hints) == (True, {"perfect", "basic"})
    assert any(not ada.player.review["pending"] for _ in range(50))  # Each visit grades some.
    last = ada.client.get(f"/review/{room.deal.stakes[0].id}/").text
    assert "Too few cards are left" in last or not room.round.actions


def test_a_stored_round_replays_by_itself_with_the_neighbours_cards_and_no_name(
    ada, bo, deck, admin_client
):
    deck.top = "6H 0C 5S 0D 6D 3S 9H 2C 8D"
    ada.do("bet"), bo.do("bet"), ada.do("double"), bo.do("hit", "stay")
    StoredRoom.objects.all().delete()
    stored = Round.objects.get(actions=["hit", "stay"])
    assert stored.cards == ["6H", "0C", "0D", "3S", "2C", "8D"]
    assert records.replay(stored)[-1].net == stored.net == 10
    assert stored.gone_at(0) == [0, 0, 0, 0, 1, 1, 0, 0, 1, 0]
    assert "Ada" not in str(stored.as_document())
    assert bo.player.review == {"rounds": 1, "decisions": 2, "mistakes": 1, "pending": 0}
    assert bo.client.get("/learn/").context["standing"].due == 1
    for path in (
        f"/review/{stored.pk}/",
        f"/check/{stored.pk}/",
        "/review/?table=room",
        "/review/rounds.csv",
    ):
        assert str(stored.pk).encode() in bo.client.get(path).getvalue()
    assert str(stored.pk) in admin_client.get("/admin/scores/round/?table__exact=room").text
    assert bo.client.get("/table/room/").status_code == 404


def test_a_hint_is_for_ones_own_turn_and_that_decision_is_not_graded(ada, bo, deck):
    deck.top = TOP
    ada.do("bet"), bo.do("bet")
    assert bo.client.get(f"{bo.url}hint/").status_code == 409
    ada.do("stay")
    assert bo.client.get(f"{bo.url}hint/").json()["chart"] == "surrender"
    bo.do("stay")
    assert bo.player.review["decisions"] == 0


def test_rounds_that_a_failure_left_owed_are_stored_once(ada, bo, deck):
    deck.top = TOP
    ada.do("bet"), bo.do("bet"), ada.do("stay")
    bo.client.raise_request_exception = False
    with refusing("scores_round", unless={"table": "none"}):
        assert bo.post("stay").status_code == 500
    for _ in range(2):
        services.settle_all()
        assert Round.objects.count() == 2
    assert [seat["chips"] for seat in bo.state["seats"]] == [1010, 990]
