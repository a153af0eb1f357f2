"""Which hands a date has, and that they stay secret and never change."""

import json
import re
from collections import Counter
from random import Random

import pytest

from blackjack import round as engine
from blackjack.cards import points
from blackjack.odds.chart import row_of
from blackjack.odds.decision import Decision
from blackjack.rules import CASINO, ROUND_POINTS
from coach.advice.judges import advise
from coach.advice.standard import Standard
from daily import hands
from daily.models import Attempt, Day
from game.models import Session
from learn.basic.spots import spot_of
from tests.support.player import FETCH, JSON
from tests.support.races import at_once
from tests.support.regular import Regular, by_chart

pytestmark = pytest.mark.django_db


def test_each_set_is_a_mix_with_no_natural_nothing_obvious_and_one_right_play():
    plays = set()
    for seed in range(30):
        rows = []
        for shoe in hands.new_shoes(Random(seed)):
            dealt = engine.deal(CASINO, shoe)
            assert dealt.dealer.total != 21 != dealt.hand.total
            assert max(Counter(shoe).values()) <= CASINO.decks
            assert sum(map(points, shoe)) >= ROUND_POINTS
            decision = Decision.for_hand(CASINO, dealt.hand.cards, dealt.dealer.cards[:1])
            spot = spot_of(decision)
            assert not spot.is_obvious
            fine = [
                a for a in decision.actions if not advise(decision, Standard.BASIC, a).is_mistake
            ]
            assert fine == [spot.answer]
            rows.append(row_of(decision))
            plays.add(spot.answer)
        assert Counter(kind for kind, _ in set(rows)) == {"hard": 4, "soft": 3, "pair": 3}
    assert plays == {"hit", "stay", "double", "split", "surrender"}


def test_everyone_gets_the_same_hands_however_they_play_and_whatever_the_secret_key(
    ada, clock, settings
):
    dealt = ada.finish()
    settings.SECRET_KEY = "another"
    assert Regular().finish(wrong=range(10)) == dealt
    clock.wait(days=1)
    assert Regular().finish() != dealt
    assert Regular(date="2031-03-03").finish() == dealt


def test_first_deals_at_the_same_moment_get_one_set(clock):
    players = [Regular() for _ in range(4)]
    dealt = at_once(*(player.play_hand for player in players))
    assert dealt == dealt[:1] * 4


@pytest.mark.parametrize(
    ("hours", "date", "status"),
    [
        (-2.01, "2031-03-04", 404), (-2, "2031-03-04", 200), (0, "2031-03-05", 404),
        (0, "2030-03-03", 200), (0, "2030-03-02", 404), (0, "2031-02-30", 404),
        (0, "0000-01-01", 404), (0, "9999-12-31", 404), (0, "2031-3-3", 404),
    ],
)  # fmt: skip
def test_a_date_opens_when_it_begins_anywhere_and_lasts_a_year(clock, client, hours, date, status):
    clock.wait(hours=hours)
    assert client.get(f"/daily/{date}/").status_code == status
    assert client.post(f"/daily/{date}/deal/", {"step": 0}, headers=JSON).status_code == status
    assert Day.objects.count() == (status == 200)


def test_no_answer_has_a_card_that_is_not_face_up(ada):
    ada.client.post("/account/signup/", {"username": "Ada", "password": "eights and aces"})
    while ada.state["actions"]:
        state = ada.do(by_chart(ada.state))
        shown = {card for hand in (state["dealer"], *state["hands"]) for card in hand["cards"]}
        assert (None in shown) == (state["phase"] != "over")
        assert set(re.findall(r'"(\w[SDCH])"', json.dumps(state))) == shown - {None}
        assert not {"shuffle", "next_commitment"} & state.keys()
        felt = ada.post("deal", FETCH, step=-1).text
        assert set(re.findall(r'data-code="(\w\w)"', felt)) == shown - {None}
    download = json.loads(ada.client.get("/account/data.json").getvalue())["daily"]
    assert len(download["2031-03-03"]["hands"]) == 10
    assert not re.search(r'"\w[SDCH]"', json.dumps(download))


def test_a_link_preview_describes_the_date_and_stores_nothing(clock, client):
    page = client.get("/daily/2031-03-02/").text
    assert 'og:title" content="Daily blackjack hands, 2 March 2031"' in page
    assert 'og:url" content="http://testserver/daily/2031-03-02/"' in page
    (picture,) = re.findall('og:image" content="http://testserver([^"]+)', page)
    assert client.get(picture)["Content-Type"] == "image/png"
    assert not any(model.objects.exists() for model in (Session, Attempt, Day))
