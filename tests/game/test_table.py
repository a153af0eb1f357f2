"""GET /table/NAME/"""

import re

import pytest
from django.utils.html import strip_tags

from scores.models import Round
from tests.support.factories import RoundFactory
from tests.support.player import FETCH, JSON, Player

pytestmark = pytest.mark.django_db


def test_a_fresh_table(client):
    response = client.get("/", headers=JSON)
    state = response.json()
    assert re.fullmatch("[0-9a-f]{64}", state.pop("next_commitment"))
    assert state == {
        "table": "classic", "step": 0, "phase": "waiting", "actions": ["deal"], "round": None,
        "dealer": {"cards": [], "total": 0}, "hands": [], "winner": None, "deck": "local",
    }  # fmt: skip
    assert {"csrftoken", "sessionid"} <= set(response.cookies)
    assert "no-store" in response["Cache-Control"]


def test_the_page_asks_to_play_and_shows_the_tally(client):
    RoundFactory.create_batch(2, winner="dealer")
    RoundFactory(table="simple")
    page = client.get("/").text
    assert ">Wins: Dealer 2, Player 1<" in page
    assert "Would you like to play?" in page


def test_looking_changes_nothing(classic):
    assert classic.look() == classic.look()
    assert classic.do("deal") == classic.look()


def test_the_state_in_mid_round(classic, deck):
    deck.top = "KH 7C 0S 6D"
    state = classic.do("deal")
    assert (state["step"], state["phase"], state["actions"]) == (1, "player", ["hit", "stay"])
    assert state["dealer"] == {"cards": ["KH", None], "total": 10}
    assert state["hands"] == [{"cards": ["0S", "6D"], "total": 16}]


@pytest.mark.parametrize("table", ["classic", "casino"])
@pytest.mark.parametrize("path", ["", "hint/"])
@pytest.mark.parametrize("headers", [JSON, FETCH, {"Accept": "text/html"}])
def test_the_hidden_cards_change_nothing_that_is_sent(deck, table, path, headers):
    def sent(top):
        player, deck.top = Player(table), top
        player.do("deal")
        player.client.cookies["coach"] = "on"
        player.do("hit")
        response = player.client.get(player.url + path, headers=headers)
        assert response.status_code == 200
        return re.sub("[0-9a-zA-Z]{24,}", "random", response.text)

    assert sent("KH 7C 5S 6D 2H 9D 3C") == sent("KH 4D 5S 6D 2H QS AC")


def test_each_table_keeps_its_own_round(classic, deck):
    deck.top = "KH 7C 0S 6D"
    dealt = classic.do("deal")
    classic.other_tab("simple").play_round()
    assert classic.look() == dealt


def test_a_finished_round_is_game_over_only_when_it_was_just_played(classic, deck):
    deck.top = "KH 7C 0S QD"
    classic.do("deal")
    response = classic.post("stay", headers={})
    assert response.status_code == 303
    assert "Play again" in classic.client.get(response["Location"]).text
    later = classic.client.get("/").text
    assert "Would you like to play?" in later
    assert "Last round: Player wins. 20 beats 17." in later


def test_the_script_gets_only_the_felt(classic):
    fragment = classic.post("deal", headers=FETCH).text.strip()
    assert fragment.startswith('<div id="felt"')


def test_the_tables_page_shows_each_ones_rules(client):
    page = client.get("/tables/").text
    assert all(f"Play </span>{name}" in page for name in ("Classic", "Simple", "Casino"))


def test_unknown_table_and_wrong_method(client):
    assert client.get("/table/poker/", headers=JSON).json()["error"]
    assert client.get("/table/poker/").status_code == 404
    assert client.post("/table/classic/").status_code == 405


def test_play_leads_to_the_table_last_played(client, classic):
    assert client.get("/play/").url == "/table/classic/"
    assert not client.cookies
    casino = classic.other_tab("casino")
    casino.do("deal")
    classic.look()
    assert classic.client.get("/play/").url == "/table/casino/"
    classic.do("deal")
    assert classic.client.get("/play/").url == "/table/classic/"


@pytest.mark.parametrize(
    ("table", "cards", "points"),
    [
        ("classic", "KH 7C AS 6D", "soft 17"),
        ("classic", "KH 7C AS KD", "21"),
        ("classic", "KH 7C 0S 7D", "17"),
        ("simple", "AS 6D", "17"),
    ],
)
def test_a_soft_hand_shows_as_soft(db, deck, table, cards, points):
    deck.top = cards
    page = Player(table).post("deal", FETCH).text
    assert f"Player points:</span> <b>{points}</b>" in page


def test_the_players_own_record_counts_their_stored_rounds_at_every_table(classic, deck):
    deck.top = "KH 7C 0S QD"
    classic.play_round()
    Player("classic").play_round()
    deck.top = "KH QC 0S 7D"
    classic.other_tab("casino").play_round()
    assert "You: 1 won, 1 lost" in strip_tags(classic.client.get(classic.url).text)
    Round.objects.filter(table="casino").delete()
    assert "You: 1 won, 0 lost" in strip_tags(classic.client.get(classic.url).text)
