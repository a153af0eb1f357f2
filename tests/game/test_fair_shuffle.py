import pytest

from blackjack.rules import TABLES
from blackjack.shuffle import commitment, shuffle
from scores.models import Round
from tests.support.player import Player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("seed", ["", " Glück 🂡 ", "x" * 64])
def test_the_cards_follow_from_the_commitment_shown_before_the_deal(table, seed):
    player = Player(table)
    promised = player.state["next_commitment"]
    state = player.do("deal", player_seed=seed)
    assert (state["shuffle"]["server_seed"] is None) == (
        state["phase"] != "over" or TABLES[table].betting
    )
    player.finish()
    proof = (player.do("new-shoe") if TABLES[table].betting else player.state)["shuffle"]
    assert commitment(proof["server_seed"]) == proof["commitment"] == promised
    assert player.state["next_commitment"] != promised
    cards = Round.objects.get().cards
    assert tuple(cards) == shuffle(proof["server_seed"], seed, TABLES[table].decks)[: len(cards)]


def test_a_seed_over_the_limit(classic):
    response = classic.post("deal", player_seed="x" * 65)
    assert (response.status_code, classic.look()["step"]) == (400, 0)
    assert "64 characters" in response.json()["error"]


def test_only_the_player_can_open_a_rounds_check(classic, client):
    url = f"/check/{classic.play_round()['round']}/"
    assert classic.client.get(url).status_code == 200
    assert Player("classic").client.get(url).status_code == 404
    assert client.get(url).status_code == 404
    assert classic.client.get("/check/nonsense/").status_code == 404


def test_api_cards_cannot_be_checked(classic, deck):
    state = classic.play_round()
    assert not {"shuffle", "next_commitment"} & set(state)
    assert "can't be checked" in classic.client.get(f"/check/{state['round']}/").text


@pytest.mark.parametrize("seed", ["=1+1", "</script><script>alert(1)</script>", '"><b>'])
def test_a_seed_stays_text(classic, admin_client, seed):
    id_ = classic.play_round(player_seed=seed)["round"]
    for page in (
        classic.client.get(f"/check/{id_}/"),
        classic.post("deal", headers={}, step="", player_seed=seed),
        admin_client.get(f"/admin/scores/round/{id_}/change/"),
    ):
        assert (seed in page.text) == (seed == "=1+1")
    if seed == "=1+1":
        assert b",'=1+1," in classic.client.get("/review/rounds.csv").getvalue()
