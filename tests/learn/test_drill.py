from collections import Counter
from random import Random

import pytest
from django.test import Client

from blackjack import house_rules
from blackjack.odds.chart import basic_strategy
from blackjack.odds.decision import Decision
from blackjack.odds.values import expected_values
from blackjack.rules import CASINO
from coach.models import StoredChart
from common.heavy import Busy
from learn.basic import mistakes
from learn.basic.questions import ask
from learn.basic.spots import spots
from scores.models import Round
from tests.support.cards import random_rules
from tests.support.player import FETCH, JSON, Player
from tests.support.races import at_once
from tests.support.student import Student, right_play, wrong_play

pytestmark = pytest.mark.django_db
GAMES = [
    {"table": "classic"},
    {"table": "simple"},
    {"decks": 1, "soft17": "hit"},
    {"hole": "none", "double": "9-11"},
    *(house_rules.to_fields(random_rules(Random(seed))) for seed in range(2)),
]


def test_the_json(student):
    assert student.state.keys() == {"step", "question"}
    assert student.state["step"] == 0
    assert student.state["question"].keys() == {"player", "dealer", "actions"}
    for step, right in enumerate((True, False), 1):
        answer = right_play(CASINO, *student.cards)
        state = student.answer(right)
        assert (state["step"], state["correct"], state["answer"]) == (step, right, answer)
        assert student.look() == {"step": step, "question": state["question"]}


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_any_rules_are_drilled_by_their_own_chart(game):
    student = Student(**game)
    for _ in range(40):
        player, dealer = student.cards
        legal = Decision.for_hand(student.rules, player, [dealer] if dealer else []).actions
        assert student.state["question"]["actions"] == list(legal)
        assert student.answer()["correct"]
    assert student.post(wrong_play(student.rules, *student.cards), FETCH).status_code == 200


@pytest.mark.parametrize("rules", [CASINO, house_rules.from_fields({"decks": 1, "hole": "none"})])
def test_every_spot_can_be_dealt_and_is_as_the_engine_plays_it(rules):
    rng = Random(1)
    for spot in spots(rules).values():
        question = ask(rules, spot, rng)
        assert question.spot is spot
        assert len({*question.player, question.dealer}) == len(question.player) + 1
        assert question.round.hand.cards == tuple(question.player)
        assert question.round.legal == question.decision.actions
    missing = {f"{k}-{n}-{up}" for k, n in basic_strategy(rules).rows for up in range(1, 11)}
    missing -= {spot.cell for spot in spots(rules).values()}
    assert {cell.rsplit("-", 1)[0] for cell in missing} == {"hard-4", "soft-12"}


def test_no_question_has_cards_with_which_the_coach_would_allow_another_play():
    """With most three-card 16s against a ten, standing is a shade better than the chart's hit."""
    spot, rng = spots(CASINO)["hard-16-10 hit"], Random(1)
    questions = [ask(CASINO, spot, rng) for _ in range(30)]
    assert {expected_values(question.decision).best for question in questions} == {"hit"}


def test_a_total_comes_as_different_cards_and_with_three_doubling_is_closed():
    student = Student(cell="hard-11-6")
    asked = [hand for cell, hand, _ in student.drill(100) if cell == "hard-11-6"]
    assert len({tuple(sorted(card[0] for card in hand)) for hand in asked}) >= 4
    assert {right_play(CASINO, hand, "6S") for hand in asked if len(hand) > 2} == {"hit"}
    assert {right_play(CASINO, hand, "6S") for hand in asked if len(hand) == 2} == {"double"}


def test_a_cell_comes_first_and_often_among_its_neighbours():
    cells = [cell for cell, *_ in Student(cell=" Hard-12-4 ").drill(40)]
    assert cells[0] == "hard-12-4"
    assert cells.count("hard-12-4") >= 10
    assert set(cells) == {"hard-12-4", "hard-12-3", "hard-12-5", "hard-11-4", "hard-13-4"}


@pytest.mark.parametrize(("only", "kind"), [("hard", "hard"), ("SOFT", "soft"), ("pairs", "pair")])
def test_one_kind_of_hand(only, kind):
    assert {cell.split("-")[0] for cell, *_ in Student(only=only).drill(30)} == {kind}


def test_the_surrender_drill_always_offers_it_and_it_is_not_always_right():
    student, answers = Student(only="surrender"), Counter()
    for _ in range(30):
        assert "surrender" in student.state["question"]["actions"]
        answers[student.answer()["answer"]] += 1
    assert answers["surrender"] >= 4
    assert answers["hit"] >= 4


def test_only_what_differs_between_two_rule_sets():
    student = Student(soft17="hit", **{"vs-soft17": "stand"})
    asked = student.drill(40)
    assert {cell for cell, *_ in asked} == {
        "hard-11-1", "hard-15-1", "hard-17-1", "soft-18-2", "soft-19-6", "pair-8-1",
    }  # fmt: skip
    assert all(right_play(student.rules, *q) != right_play(CASINO, *q) for _, *q in asked)
    page = student.post(wrong_play(student.rules, *student.cards), FETCH)
    assert "Under Casino rules you would" in page.text


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("decks=9", "decks must be"),
        ("only=insurance", "only must be one of"),
        ("only=surrender&surrender=none", "no surrender"),
        ("only=pair&table=classic", "no pairs"),
        ("only=misses", "no misses"),
        ("cell=hard-22-10", "cell must"),
        ("cell=hard-16-10&only=soft", "in one way"),
        ("vs-blackjack=6:5", "charts are the same"),
        ("vs-decks=0", "decks must be"),
        ("table=simple&vs-decks=1", "casino rules"),
    ],
)
def test_a_drill_that_cannot_be_names_the_cause(student, query, cause):
    refused = student.client.get(f"/learn/drill/?{query}", headers=JSON)
    assert refused.status_code == 400
    assert cause in refused.json()["error"]
    assert student.state == student.look()


@pytest.mark.parametrize(
    "fields", [{"action": "fold"}, {"action": ""}, {"action": "insure"}, {"step": "x"}]
)
def test_a_bad_answer_changes_nothing(student, fields):
    assert student.post(**{"action": "hit"} | fields).status_code == 400
    assert student.state == student.look()


def test_an_answer_as_people_type_it(student):
    assert student.post(" Stand ", step=" 0 ").status_code == 200


def test_an_answer_counts_once(student):
    before = student.state
    student.answer()
    for fields in ({"step": before["step"]}, {"step": 2}, {"asked": "KHKHKH"}):
        stale = student.post("hit", **fields)
        assert stale.status_code == 409
        assert stale.json()["state"] == student.look()
    assert student.stored.schedule.answered == student.stored.hands == 1


@pytest.mark.django_db(transaction=True)
def test_of_answers_sent_at_once_one_counts():
    player = Player("casino")
    tabs = [Student(player.other_tab().client) for _ in range(6)]
    sent = at_once(*(lambda tab=tab: tab.post("hit").status_code for tab in tabs))
    assert sorted(sent) == [200] + [409] * 5
    assert tabs[0].stored.schedule.answered == 1


def test_drills_in_several_tabs_leave_each_other_alone(student):
    other = Student(student.client, only="pair", soft17="hit")
    assert student.post("hit", step=999).status_code == 409
    for tab in (student, other, student):
        step = tab.state["step"]
        assert tab.answer()["step"] == step + 1


def test_an_answer_never_lands_on_a_drill_that_was_closed_and_opened_again(student):
    for only in ("hard", "soft", "pair", "surrender"):
        Student(student.client, only=only)
    assert student.post("hit").status_code == 409
    Student(student.client)
    assert student.post("hit").status_code == 409
    assert not student.stored.schedule.memories


def test_an_answer_with_no_question_is_stale_and_works_out_no_chart():
    url, fields = "/learn/drill/?decks=3&vs-decks=5&hands=2", {"step": 0, "action": "hit"}
    sent = Client().post(url, fields, headers=JSON)
    assert (sent.status_code, "GET it first" in sent.json()["error"]) == (409, True)
    assert Client().post(url, fields).status_code == 303
    assert not StoredChart.objects.exists()


def test_a_link_to_a_drill_with_nothing_in_it_says_so(student):
    page = student.client.get("/learn/drill/?vs-blackjack=6:5")
    assert (page.status_code, "charts are the same" in page.text) == (200, True)


def test_a_miss_shows_the_play_its_reason_and_its_row_and_carries_the_next_hand():
    student = Student(cell="hard-12-4")
    page = student.post("hit", FETCH).text
    assert "Stand, not hit" in page
    assert "Stand on hard 12 to 16 against 4 to 6" in page
    assert page.count('<td class="hit') == 7
    assert page.count('<td class="stay marked') == 1
    student.look()
    following = page.partition('<template id="following">')[2]
    assert f'name="asked" value="{"".join(student.cards[0])}{student.cards[1]}"' in following


def test_without_javascript_a_miss_is_shown_after_a_redirect(student):
    sent = student.post(wrong_play(CASINO, *student.cards), headers={})
    assert "Next hand" in student.client.get(sent["Location"]).text
    student.look()
    student.answer()
    assert "Next hand" not in student.client.get(sent["Location"]).text


def test_what_is_learned_holds_under_other_rules_only_where_the_play_is_the_same():
    student = Student(cell="hard-11-1", soft17="hit")
    student.drill(30)

    def levels(**game):
        return student.client.get("/learn/map/", game).context["knowledge"].levels

    assert levels(soft17="hit")["hard-11-1"] == levels(soft17="hit")["hard-12-1"] == "known"
    assert levels(surrender="none")["hard-12-1"] == "known"
    assert levels(soft17="hit")["hard-11-10"] == "known"
    Student(student.client, cell="soft-18-2", soft17="stand").answer()
    assert (levels()["soft-18-2"], levels(soft17="hit")["soft-18-2"]) == ("known", "learning")


def test_the_map_tells_levels_apart_by_more_than_colour():
    student = Student(cell="hard-13-2")
    student.answer()
    Student(student.client, cell="hard-14-2").answer(right=False)
    page = student.client.get("/learn/map/").text
    assert 'cell=hard-13-2" aria-label="Hard 13 against 2: known. Stand">S<' in page
    assert 'cell=hard-14-2" aria-label="Hard 14 against 2: missed">✗<' in page
    assert 'cell=hard-15-2" aria-label="Hard 15 against 2: not asked yet">?<' in page
    assert "1 of 230 plays" in page


def test_a_mistake_at_a_table_is_asked_next_and_counts_once(deck):
    deck.top = "6S 0H 0D 3C 9S"
    player = Player("casino")
    player.do("deal", "hit")
    student = Student(player.client)
    assert student.cell == "hard-13-6"
    assert student.standing.due == 1
    student.answer()
    assert student.standing.due == 0
    assert student.standing.streak == 1


def test_mistakes_that_there_was_no_time_to_grade_come_with_the_next_page(deck, monkeypatch):
    monkeypatch.setattr(mistakes, "_GRADING_SECONDS", 0)
    deck.top = "6S 0H 0D 3C 9S 5S 0C KD 4C 9H"
    player = Player("casino")
    player.do("deal", "hit", "deal", "hit")
    assert [player.client.get("/learn/").context["standing"].due for _ in range(3)] == [1, 2, 2]


@pytest.mark.parametrize(
    ("table", "top", "actions"),
    [
        ("casino", "AS 7H 0D 9C", ["insure", "stay"]),
        ("classic", "6S 0H 0D 5C 6H 9S", ["hit", "hit"]),
        ("simple", "0D AC 9S", ["hit"]),
    ],
)
def test_mistakes_that_the_drill_does_not_ask_do_no_harm(deck, table, top, actions):
    deck.top = top
    player = Player(table)
    player.do("deal", *actions)
    assert player.review["mistakes"]
    assert Student(player.client).standing.due == (table == "classic")


def test_learning_touches_neither_the_chips_nor_the_tally(casino):
    student = Student(casino.client)
    student.drill(5, right=False)
    student.take_test(misses=3)
    assert casino.state == casino.look()
    assert not Round.objects.exists()


def test_a_hand_of_three_cards_says_why_it_is_not_doubled():
    student = Student(cell="hard-11-6")
    while student.cell != "hard-11-6" or len(student.cards[0]) != 3:
        student.answer()
    assert "With 3 cards it was too late to double." in student.post("hit", FETCH).text


@pytest.mark.parametrize(("soft17", "differs"), [("hit", True), ("stand", False)])
def test_a_play_that_is_not_the_lessons_is_pointed_out(soft17, differs):
    page = Student(cell="pair-8-1", soft17=soft17).post("stay", FETCH).text
    assert ("Under the lessons&#x27; rules you would split." in page) == differs


def test_an_answer_is_not_stored_unless_it_can_be_shown(db, monkeypatch):
    student, chart = Student(decks=2), StoredChart.objects.chart

    def own_only(rules):
        if rules != student.rules:
            raise Busy
        return chart(rules)

    monkeypatch.setattr(StoredChart.objects, "chart", own_only)
    shown = student.post(right_play(student.rules, *student.cards), FETCH)
    assert (shown.status_code, student.stored.hands) == (503, 0)
