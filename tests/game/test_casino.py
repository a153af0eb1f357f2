import random
from collections import Counter

import pytest

from blackjack.shuffle import commitment, shuffle
from game import records
from scores.models import Round
from tests.support.player import JSON


@pytest.mark.parametrize(
    ("bet", "cause"),
    [
        ("0", "from 1 to 500"),
        ("-5", "from 1 to 500"),
        ("2.5", "whole number"),
        ("2,5", "whole number"),
        ("", "is empty"),
        ("ten", "must be a whole number"),
        ("NaN", "must be a whole number"),
        ("1e2", "must be a whole number"),
        ("1.000", "thousands or decimals"),
        ("501", "from 1 to 500"),
        ("9" * 5000, "from 1 to 500"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_bet_names_its_cause_and_changes_nothing(casino, bet, cause):
    response = casino.post("deal", bet=bet)
    assert response.status_code == 400
    assert cause in response.json()["error"]
    assert response.json()["state"] == casino.state == casino.look()


@pytest.mark.parametrize("bet", [" 25 ", "+25", "025", "25.0", "25,00"])
def test_a_bet_as_people_type_it(casino, deck, bet):
    deck.top = "KH 7C 0S 6D"
    state = casino.do("deal", bet=bet)
    assert (state["chips"], state["hands"][0]["bet"], state["active"]) == (975, 25, 0)


def test_going_broke_and_buying_back_in(casino, deck):
    deck.top = "KH QC 0S 6D  KH QC 0S 6D  KH QC 0S 6D"
    assert casino.post("rebuy").status_code == 409
    casino.do("deal", "stay", bet=500)
    assert casino.do("deal", "surrender", bet=1)["chips"] == 499.5
    assert "balance of 499.5" in casino.post("deal", bet=500).json()["error"]
    assert casino.do("deal", "stay", bet=499)["actions"] == ["new-shoe", "rebuy"]
    assert casino.post("deal", bet=1).status_code == 409
    assert casino.do("rebuy")["chips"] == 1000


def test_no_new_shoe_in_mid_round(casino, deck):
    deck.top = "KH 7C 0S 6D"
    casino.do("deal")
    assert casino.post("new-shoe").status_code == 409


def test_a_whole_shoe_of_random_play(casino):
    rng, state = random.Random(4), {}
    while not state.get("shuffle", {}).get("server_seed"):
        assert casino.state["cards_left"] > 78
        state = casino.do("deal", bet=1)
        while state["phase"] != "over":
            state = casino.do(rng.choice(state["actions"]))
    rounds = list(Round.objects.order_by("played_at", "id"))
    dealt = [card for round_ in rounds for card in round_.cards]
    proof = state["shuffle"]
    assert 312 - len(dealt) <= 78
    assert tuple(dealt) == shuffle(proof["server_seed"], "", 6)[: len(dealt)]
    assert max(Counter(dealt).values()) <= 6
    assert state["chips"] == 1000 + sum(round_.net for round_ in rounds)
    for round_ in rounds:
        assert round_.shuffle == proof
        assert dealt[round_.position :][: len(round_.cards)] == round_.cards
        assert records.replay(round_)[-1].net == round_.net
    assert casino.do("deal")["shuffle"]["commitment"] == state["next_commitment"]


def test_a_live_shoes_seed_is_nowhere_until_it_retires(casino, admin_client):
    state = casino.play_round()
    casino.play_round()
    seed, id_ = casino.stored_seat["shoe"]["server_seed"], state["round"]
    assert commitment(seed) == state["shuffle"]["commitment"]

    def everything():
        own = [casino.url, f"/check/{id_}/", f"/review/{id_}/", "/review/", "/review/rounds.csv"]
        admin = ["", "export/", f"{id_}/change/"]
        responses = [
            casino.client.get(casino.url, headers=JSON),
            *map(casino.client.get, own),
            *(admin_client.get(f"/admin/scores/round/{path}") for path in admin),
        ]
        assert {response.status_code for response in responses} == {200}
        stored = repr(list(Round.objects.collection.find()))
        return [stored, *(response.getvalue().decode() for response in responses)]

    assert not any(seed in text for text in everything())
    assert casino.do("new-shoe")["shuffle"]["server_seed"] == seed
    assert sum(seed in text for text in everything()) == 7
    assert not any(casino.stored_seat["next_seed"] in text for text in everything())


@pytest.mark.parametrize(
    ("losses", "offered"),
    [([100], 100), ([300], 300), ([500], 10), ([500, 480], 5), ([500, 498], 1)],
)
def test_the_next_bet_is_never_most_of_the_balance(casino, deck, losses, offered):
    deck.top = "KH QC 0S 8D " * 2
    for bet in losses:
        casino.play_round(bet=bet)
    assert casino.client.get(casino.url).context["bet"] == offered
