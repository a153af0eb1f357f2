"""/table/custom/"""

import json

import pytest
from bson import Decimal128
from bson.codec_options import CodecOptions
from django.db.models import Sum

from blackjack import house_rules
from blackjack.cards import points
from blackjack.rules import CASINO, ROUND_POINTS
from game.models import Session
from scores.models import Round
from tests.support.player import FETCH, JSON, Player

pytestmark = pytest.mark.django_db
RULES = "/table/custom/rules/"


@pytest.fixture
def custom():
    return Player("custom")


def test_a_change_retires_the_shoe_and_keeps_the_chips_and_the_last_round(custom):
    assert custom.state["rules"] == house_rules.to_fields(CASINO)
    before = custom.play_round()
    after = custom.do("rules", decks=8, hole="none")
    assert after["rules"] == before["rules"] | {"decks": 8, "hole": "none", "surrender": "none"}
    assert (after["cards_left"], after["step"]) == (416, before["step"] + 1)
    assert all(custom.look()[key] == before[key] for key in ("chips", "dealer", "hands", "net"))
    assert Round.objects.get().shuffle["server_seed"] == after["shuffle"]["server_seed"] is not None
    assert Round.objects.get().dealt_under == CASINO


def test_a_refused_change_changes_nothing(custom, deck):
    deck.top = "6D 0C 0S 6H"
    assert custom.post("rules", hands="5").json()["error"] == "hands must be one of 2, 3, 4."
    assert custom.post("rules", hole="none", surrender="late").status_code == 400
    assert custom.post("rules", decks=2, step=7).status_code == 409
    state = custom.do("deal")
    assert custom.post("rules", decks=2).status_code == 409
    assert "Finish this round" in custom.post("rules", {}, decks=2).text
    assert custom.look() == state
    assert Player("casino").post("rules").status_code == 404


def test_a_link_shows_its_rules_and_a_form_sets_them(custom):
    page = custom.client.get("/table/custom/?decks=8&surrender=none", follow=True).text
    assert "Atlantic City rules" in page
    assert custom.look()["rules"]["decks"] == 6
    felt = custom.client.post(RULES, {"step": 0, "decks": 2, "blackjack": "6:5"}, follow=True).text
    assert all(words in felt for words in ("Blackjack pays 6 to 5", "2 decks", "The rules are set"))


def test_six_to_five_stays_exact_everywhere(custom, deck, admin_client):
    deck.top = "6D 0C AS KH  6H 0D AH KS  6S 0H AD KD"
    custom.do("rules", blackjack="6:5")
    state = custom.do("deal", "deal", "deal", bet=7)
    assert json.dumps([state["chips"], state["net"]]) == "[1025.2, 8.4]"
    raw = Round.objects.collection.with_options(CodecOptions()).find_one(sort=[("_id", -1)])
    stored = raw["net"], raw["hands"][0]["net"], raw["stake"]["chips"]
    assert stored == tuple(map(Decimal128, ("8.4", "8.4", "1016.8")))
    assert Round.objects.filter(net=8.4).aggregate(Sum("net")) == {"net__sum": 25.2}
    assert Round.objects.filter(stake__contains={"chips": 1008.4}).count() == 1
    saved = custom.client.get("/review/rounds.csv").getvalue().decode()
    assert (saved.count(",8.4,"), saved.count("blackjack=6:5")) == (3, 3)
    page = admin_client.get(f"/admin/scores/round/{state['round']}/change/").text
    assert all(part in page for part in ("+8.4", "blackjack=6:5"))
    assert custom.client.get("/score?table=custom").json() == {"dealer": 0, "player": 3, "ties": 0}


def test_with_no_hole_card_insurance_waits_for_the_dealers_second_card(custom, deck):
    deck.top = "AD 0S 9H KC"
    custom.do("rules", hole="none", decks=8)
    assert custom.do("deal")["dealer"] == {"cards": ["AD"], "total": 11}
    assert "no blackjack" not in custom.post("insure", {"X-Requested-With": "fetch"}).text
    custom.look()
    assert custom.client.get(custom.url + "hint/", headers=JSON).json()["best"] == "stay"
    state = custom.do("stay")
    assert (state["winner"], state["net"]) == ("dealer", 0)
    assert "Dealer has blackjack" in custom.client.get(f"/review/{state['round']}/").text
    assert "deck_count=8" in deck.paths[-1]


def test_a_shoe_retires_when_too_few_points_are_left(custom):
    custom.do("rules", decks=1, dealt=85)
    while not custom.play_round(bet=1)["shuffle"]["server_seed"]:
        left = custom.stored_seat["shoe"]["cards"].split()[-custom.state["cards_left"] :]
        assert sum(map(points, left)) >= ROUND_POINTS
    assert sum(len(round_.cards) for round_ in Round.objects.all()) < 52 - 7
    assert custom.client.get(f"/check/{custom.state['round']}/").context["claim"]["decks"] == 1


def test_a_session_that_is_older_than_the_table_gets_one_seat_there(casino):
    Session.objects.collection.update_one({}, {"$unset": {"seats.custom": ""}})
    first, second = casino.other_tab("custom"), casino.other_tab("custom")
    assert first.state == second.state
    assert first.play_round()["shuffle"]["commitment"] == second.state["next_commitment"]


@pytest.mark.parametrize(("pays", "even"), [("3:2", True), ("6:5", False)])
def test_insurance_is_called_even_money_only_where_it_is(db, deck, pays, even):
    deck.top = "AH 7C AS KD"
    player = Player("custom")
    player.do("rules", blackjack=pays)
    assert ("Even money" in player.post("deal", FETCH).text) is even
    player.look()
    assert (player.do("insure")["net"] == 10) is even
