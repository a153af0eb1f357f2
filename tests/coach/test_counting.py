"""The count at the tables, the Hi-Lo standard, the indices' page, and what counting is worth."""

from dataclasses import replace

import pytest

from blackjack.cards import DECK
from blackjack.counting.count import running_count
from blackjack.odds.decision import Decision
from blackjack.rules import CASINO, Action
from coach.advice.judges import advise
from coach.advice.standard import Standard
from coach.models import StoredChart
from scores.models import Round
from tests.support.player import FETCH, JSON, Player

pytestmark = pytest.mark.django_db
RAMP = {"compare": "on"} | {f"bet{n}": bet for n, bet in enumerate((5, 10, 20, 40, 60, 80, 100))}


def count(player):
    return player.client.get(f"{player.url}count/").json()


def choose(player, **fields):
    return player.client.post("/coach/counting/", fields)


def decision(hand, up, running_count, decks):
    """With that count, and about so many decks left."""
    left = [4 * decks] * 9 + [16 * decks]
    left[6], left[9] = left[6] - running_count, left[9] + running_count
    return replace(Decision.for_hand(CASINO, hand, up), unseen=tuple(left))


def test_a_card_counts_when_it_is_face_up_and_a_shuffle_resets_the_count(casino, deck):
    deck.top = "5S KH 2D 3C 4S 6H"
    assert count(casino) == {"running": 0, "true": 0}
    casino.do("deal")
    assert count(casino) == {"running": 3, "true": pytest.approx(3 * 52 / 309)}
    casino.do("hit", "stay")
    assert count(casino) == {"running": 4, "true": pytest.approx(4 * 52 / 306)}
    casino.do("new-shoe")
    assert casino.client.get("/table/casino/count/").text == '{"running": 0, "true": 0.0}'


@pytest.mark.parametrize("rules", [{"decks": 1}, {"decks": 2, "hole": "none"}])
def test_the_count_is_that_of_the_cards_shown_through_several_shoes(rules):
    player, seen = Player("custom"), []
    player.do("rules", **rules)
    for _ in range(60):
        legal = player.state["actions"]
        state = player.do(next(a for a in ("deal", "decline", "split", "stay") if a in legal))
        shown = [c for hand in (state["dealer"], *state["hands"]) for c in hand["cards"] if c]
        size, now = rules["decks"] * len(DECK), seen + shown
        if state["phase"] == "over":
            seen = now = [] if state["cards_left"] == size else now
        true = running_count(now) * 52 / (size - len(now))
        assert count(player) == {"running": running_count(now), "true": pytest.approx(true)}


def test_the_indices_as_json(client):
    found = client.get("/strategy/indices/?surrender=none", headers=JSON).json()
    assert found["insurance"] == 3
    expected = {"hand": "pair 0", "dealer": "6", "action": "split", "instead_of": "stay", "at": 4}
    assert any(index.items() >= expected.items() for index in found["indices"])
    found = client.get("/strategy/indices/", headers=JSON).json()["indices"]
    sixteen = [i for i in found if (i["hand"], i["dealer"]) == ("hard 16", "0")]
    assert {i["action"]: i["unless"] for i in sixteen} == {"stay": ["surrender"], "surrender": []}
    for query, cause in (("table=classic", "casino rules"), ("decks=9", "decks must")):
        for page in ("indices", "counting"):
            refused = client.get(f"/strategy/{page}/?{query}", headers=JSON)
            assert (refused.status_code, cause in refused.json()["error"]) == (400, True)


def test_they_show_on_the_chart_and_in_a_cell_only_when_asked_for(client):
    page = client.get("/strategy/indices/?cell=hard-15-10").text
    assert 'cell=hard-12-3#cell"><small><b>H/S</b></small> <small>+2</small>' in page
    assert "Stand at +4 or more, else hit, when you can&#x27;t surrender." in page
    assert 'cell=hard-16-10#cell"><small><b>H/R</b></small> <small>−3</small>' in page
    assert "Never take insurance" not in page
    assert "<small>" not in client.get("/strategy/").text


@pytest.mark.parametrize(
    ("running_count", "chosen", "verdict"),
    [(15, "stay", "Right"), (15, "hit", "Mistake"), (6, "hit", "Right"), (6, "stay", "Right"),
     (-6, "stay", "Mistake")],
)  # fmt: skip
def test_hilo_judges_by_the_index_and_allows_half_a_deck(running_count, chosen, verdict):
    advice = advise(decision("02", "3", running_count, decks=3), Standard.HILO, Action(chosen))
    assert advice.verdict == verdict
    assert "Hard 12 against 3: stand at +2 or more" in advice.reason


def test_insurance_by_hilo():
    offered = (Action.INSURE, Action.DECLINE)
    for running, right in ((6, "insure"), (5, "decline")):
        asked = replace(decision("09", "A", running, decks=2), actions=offered)
        assert advise(asked, Standard.HILO).right == right


def test_the_review_by_the_count(deck):
    player = Player("custom")
    player.do("rules", decks=2)
    deck.top = "2S 2H 2D 3C 3S 3H 4S 4H 5S 5H 3D 0S 0H 2C 9S 9H"
    player.do("deal", "hit", "hit", "hit", "stay", bet=5)
    assert count(player)["running"] == 10
    choose(player, standard="hilo", **RAMP)
    player.play_round(bet=10)
    assert player.review["pending"] == 0
    first, second = Round.objects.order_by("played_at")
    assert second.grade["hilo"]["expected"] > second.grade["basic"]["expected"] + 0.02
    assert first.grade["hilo"]["expected"] <= StoredChart.objects.chart(first.dealt_under).edge
    page = player.client.get(f"/review/{second.pk}/").text
    assert "You bet 10, and your ramp says 80." in page
    assert page.count("Running count ") == 1 + len(second.actions)
    steps = player.client.get("/review/").context["bets"]
    assert [(s.name, s.rounds, s.right) for s in steps] == [
        ("0 or less", 1, 1),
        ("+5", 1, 0),
    ]

    def expected(standard):
        return sum(r.stake["bet"] * r.grade[standard]["expected"] for r in (first, second))

    for settings, standard in (({"standard": "hilo"}, "hilo"), (RAMP, "hilo"), ({}, "basic")):
        choose(player, **{"standard": "basic", "compare": "off"} | settings)
        summary = player.client.get("/review/").context["summary"]
        assert summary.expected == pytest.approx(expected(standard))


def test_at_classic_hilo_is_basic(classic, deck):
    deck.top = "6S 0H 0D 3C 9S"
    classic.do("deal", "hit")
    assert classic.review["mistakes"] == 1
    assert classic.client.get("/review/?standard=hilo", headers=JSON).json() == classic.review
    assert Round.objects.get().grade["hilo"] == Round.objects.get().grade["basic"]


def test_the_display_is_off_until_chosen_and_settings_follow_an_account(casino, deck):
    deck.top = "5S KH 2D 3C"
    assert "True <b>" not in casino.post("deal", FETCH).text
    choose(casino, count="shown", nototals="on", nodepth="on", **RAMP)
    casino.sign_up()
    page = Player("casino").sign_in().client.get(casino.url)
    assert "Count <b>+3</b></span> <span>True <b>0</b>" in page.text
    assert "no-depth no-points" in page.text
    assert page.context["settings"].ramp.bets[0] == 5
