import re

import pytest

from blackjack.odds.chart import basic_strategy
from blackjack.rules import CLASSIC
from coach.advice.standard import Standard
from coach.plot import plot
from coach.review import summary as summaries
from coach.views import review
from scores.models import Round
from tests.support.factories import RoundFactory
from tests.support.player import Player

pytestmark = pytest.mark.django_db


@pytest.fixture
def history(classic, deck):
    """A good stay, a lucky hit on 20, and a natural. Gives the lucky round's id."""
    deck.top = "KH 7C 0S QD"
    classic.do("deal", "stay")
    deck.top = "KH 7C 0S QD AS"
    lucky = classic.do("deal", "hit", "stay")["round"]
    deck.top = "KH 7C AS QD"
    classic.do("deal")
    return lucky


def test_with_no_rounds_the_page_says_what_to_do(client, classic):
    RoundFactory()
    for browser in (client, classic.client):
        assert "Play a round" in browser.get("/review/").text
        assert browser.get("/review/rounds.csv").getvalue().count(b"\n") == 1


def test_the_summary_separates_skill_from_luck(classic, history):
    summary = classic.client.get("/review/").context["summary"]
    assert (summary.rounds, summary.wins["player"], summary.decisions) == (3, 3, 3)
    assert summary.accuracy_percent == pytest.approx(200 / 3)
    assert summary.cost == pytest.approx(1.299, abs=0.001)
    assert summary.actual == 3
    assert summary.expected == pytest.approx(3 * basic_strategy(CLASSIC).edge - summary.cost)
    (kind,) = summary.kinds
    assert kind.name == "Hard 20 against 10"
    assert (str(kind.example[0]), kind.example[1]) == (history, 0)


def test_a_summary_is_in_chips(casino, deck):
    deck.top = "6D 0C 6S 5H 2D KH"
    casino.do("deal", "double", bet=50)
    summary = summaries.summarise(Round.objects.get().player, Standard.BASIC)
    assert (summary.actual, summary.accuracy_percent) == (100, 100)


def test_a_round_replays_action_by_action(classic, history):
    response = classic.client.get(f"/review/{history}/")
    moments = response.context["moments"]
    assert [(m.shown.hands[0].total, m.advice.verdict) for m in moments] == [
        (20, "Blunder"),
        (21, "Right"),
    ]
    assert all(moment.shown.dealer.codes == ["KH", None] for moment in moments)
    assert f'href="/check/{history}/"' in response.text


def test_trying_again_hides_the_answer_and_stores_nothing(classic, history):
    before = list(Round.objects.collection.find()), classic.stored_seat
    url = f"/review/{history}/try/0/"
    question = classic.client.get(url).text
    assert not any(part in question for part in ("badge", "Seven of clubs", "Ace of spades"))
    assert "That's it" in classic.client.get(url + "?choice=stay").text
    assert "Not this time" in classic.client.get(url + "?choice=hit").text
    assert classic.client.get(url + "?choice=split").context["answer"] is None
    assert classic.client.get(f"/review/{history}/try/2/").status_code == 404
    assert (list(Round.objects.collection.find()), classic.stored_seat) == before


def test_another_mistake_reaches_every_one_graded_or_not(classic, deck, history):
    deck.top = "6H 7C 0S 5D AS AH AD"
    thrice = classic.do("deal", "hit", "hit", "hit", "stay")["round"]
    deck.top = "KH 7C 2S 3D"
    timid = classic.do("deal", "stay")["round"]
    url, visited = f"/review/{thrice}/try/0/", []
    for _ in range(5):
        assert f'href="{url}next/"' in classic.client.get(url + "?choice=hit").text
        visited.append(url := classic.client.get(url + "next/").url)
    places = [(thrice, 1), (thrice, 2), (history, 0), (timid, 0), (thrice, 0)]
    assert visited == [f"/review/{round_}/try/{at}/" for round_, at in places]


def test_the_search_for_another_mistake_takes_turns_and_can_find_none(
    classic, history, monkeypatch
):
    monkeypatch.setattr(review, "_SEARCH_SECONDS", 0)
    pages = [classic.client.get(f"/review/{history}/try/0/next/") for _ in range(3)]
    assert [page.headers.get("Refresh") for page in pages] == ["1", "1", None]
    assert "No other mistake" in pages[-1].text


def test_no_one_else_can_reach_a_players_rounds(client, classic, history):
    stranger = Player("classic")
    stranger.play_round()
    for browser in (client, stranger.client):
        assert browser.get(f"/review/{history}/").status_code == 404
        assert browser.get(f"/review/{history}/try/0/").status_code == 404
        assert history not in browser.get("/review/").text
        assert history.encode() not in browser.get("/review/rounds.csv").getvalue()
    assert history.encode() in classic.client.get("/review/rounds.csv").getvalue()


def test_the_pages_download_is_the_one_for_a_spreadsheet(classic):
    classic.play_round(player_seed="café;=1+1;")
    (url,) = re.findall(r'href="([^"]+)">Download CSV', classic.client.get("/review/").text)
    saved = classic.client.get(url).getvalue().decode()
    assert saved.startswith("\ufeff")
    assert "café;'=1+1;" in saved


def test_a_long_history_is_paged_and_graded_a_little_at_a_time(classic, monkeypatch):
    monkeypatch.setattr(summaries, "GRADING_BATCH", 3)
    monkeypatch.setattr(summaries, "GRADING_SECONDS", 60)
    ids = [classic.play_round()["round"] for _ in range(25)]
    assert ">3 of your 25 rounds" in classic.client.get("/review/").text
    assert "Grade more" not in classic.client.get("/review/").text
    last = classic.client.get("/review/?page=99").context["page"]
    assert [str(stored.pk) for stored in last] == ids[4::-1]


def test_the_plot_has_round_ticks_and_few_points():
    drawn = plot(
        actual=[n / 100 for n in range(10_001)], expected=[-n / 1000 for n in range(10_001)]
    )
    assert drawn.ticks == [(100, 0), (50, 100), (0, 200), (-50, 300)]
    assert drawn.lines["actual"][::250] == ["0,200", "1000,0"]
