"""Learn keeps a player's place, and agrees with Review."""

import html
import re

import pytest

from blackjack import house_rules
from blackjack.cards import rank_worth
from blackjack.rules import CASINO, CLASSIC, Action
from game.wording import ACTIONS
from learn.basic.questions import Question
from learn.basic.spots import spots
from learn.lessons import course, named
from tests.support.player import FETCH, PASSWORD, Player
from tests.support.student import Student, wrong_play

pytestmark = pytest.mark.django_db
CARDS = "/learn/lesson/cards/"


def answer_lesson(client, count):
    steps = named("cards").steps
    places = [(at, done) for at, step in enumerate(steps) for done in range(len(step.answers))]
    for at, done in places[:count]:
        sent = {"at": at, "done": done, "action": steps[at].answers[done]}
        client.post(CARDS, sent, headers=FETCH)


def address_of(felt):
    return html.unescape(re.search(r'data-url="([^"]+)', felt.text)[1])


def test_a_lesson_that_was_left_goes_on_from_its_last_answer_on_any_device():
    phone = Player("classic")
    answer_lesson(phone.client, 4)
    laptop = Player("classic").sign_up()
    phone.sign_in()
    assert "Go on with the lesson" in laptop.client.get("/learn/").text
    page = laptop.client.get(CARDS, follow=True).context
    assert (page["at"], page["answered"]) == (3, 1)


def test_the_last_answer_finishes_a_lesson(client):
    answer_lesson(client, 99)
    assert client.get("/learn/").context["standing"].lesson.slug == "dealer"
    assert client.get(CARDS).context["at"] == 0


def test_without_javascript_a_wrong_answer_is_explained_and_moves_nothing(client):
    assert "Try again" in client.post(CARDS, {"at": 0, "action": "14"}, follow=True).text
    assert client.get(CARDS).status_code == 200


def test_no_total_is_called_soft_before_the_lesson_on_it(client):
    for lesson in course()[: named("soft").number - 1]:
        for at, step in enumerate(lesson.steps):
            page = client.get(
                f"/learn/lesson/{lesson.slug}/", {"at": at, "done": len(step.answers)}
            )
            assert "soft" not in page.text.lower()
    assert "soft 17" in client.get("/learn/lesson/soft/?at=3").text


def test_a_misses_explanation_outlasts_a_reload(student):
    miss = student.post(wrong_play(student.rules, *student.cards), FETCH)
    assert "✗" in student.client.get(address_of(miss)).text
    page = student.client.get(url := "/learn/count/tags/").context
    wrong = next(each for each in page["question"].choices if each != page["question"].answer)
    miss = student.client.post(url, {"step": page["step"], "action": wrong}, headers=FETCH)
    assert "✗" in student.client.get(address_of(miss)).text


def test_a_miss_says_why_the_chosen_play_is_worse():
    nine = Question(CASINO, ["5S", "4D"], "7H")
    assert nine.objection(Action.DOUBLE) == (
        "Doubling allows only one card, and you will often want another."
    )
    student = Student(table="casino")
    wrong = wrong_play(student.rules, *student.cards)
    assert student.answer(right=False)["reason"].startswith(ACTIONS[wrong].doing.capitalize())


@pytest.mark.parametrize("rules", [CLASSIC, CASINO, house_rules.game({"hole": "none", "decks": 1})])
def test_each_objection_is_true_of_its_hand(rules):
    for spot in spots(rules).values():
        hand = [rank_worth(points) + "S" for points in next(iter(spot.hands))]
        question = Question(rules, hand, rank_worth(spot.up) + "H")
        for chosen in set(question.decision.actions) - {spot.answer}:
            said, decision = question.objection(chosen), question.decision
            assert said.startswith(ACTIONS[chosen].doing.capitalize())
            assert ("surrendering loses only half" in said) == (spot.answer is Action.SURRENDER)
            assert "risks a bust" not in said or (decision.total > 11 and not decision.soft)
            assert "only if the dealer busts" not in said or decision.total < 17


@pytest.mark.parametrize(("standard", "due"), [("basic", 1), ("hilo", 0)])
def test_a_play_is_a_miss_in_learn_only_if_review_marks_it(deck, standard, due):
    player = Player("custom")
    player.do("rules", decks=1, surrender="none")
    player.client.post("/coach/", {"standard": standard})
    deck.top = "7S 2H 2D 3C 4S 4H 5S 5H 3H  2C 0H 9D 3D 9S"
    player.do("deal", "hit", "hit", "hit", "stay")
    player.do("deal", "stay")  # On 12 against a 2, at a high count.
    assert player.review["mistakes"] == due
    assert player.client.get("/learn/").context["standing"].due == due


def test_signing_in_or_up_from_learn_returns_to_learn(client):
    def link(page, words):
        return html.unescape(re.search(rf'href="([^"]+)"[^>]*>{words}<', page.text)[1])

    fields = {"username": "Ada", "password": PASSWORD}
    sign_in = link(client.get("/learn/"), "Sign in")
    made = client.post(link(client.get(sign_in), "Create an account"), fields)
    assert link(made, "I have saved it") == "/learn/"
    client.post("/account/logout/")
    answer_lesson(client, 1)
    page = client.post(sign_in, fields, follow=True)
    assert page.redirect_chain == [("/learn/", 303)]
    assert "progress was added to your account" in page.text


@pytest.mark.parametrize(
    ("url", "fields", "query"),
    [("/learn/trip/", {"date": "2999-01-01"}, "?next=/learn/"), ("/rooms/", {}, "")],
)
def test_signing_in_from_a_refused_form_leads_to_a_page(client, url, fields, query):
    page = client.post(url, fields)
    assert page.status_code == 400
    assert f'href="/account/login/{query}"' in page.text
