import re
from fractions import Fraction
from random import Random

import pytest
from django.utils.html import escape

from blackjack import house_rules
from blackjack.cards import parse_cards
from blackjack.counting.count import COUNTS, place, running_count
from blackjack.counting.curves import INSURANCE
from blackjack.counting.plan import can_be_beaten
from blackjack.counting.ramp import USUAL
from blackjack.odds.decision import Decision
from blackjack.rules import CASINO
from coach.models import StoredChart
from game.house_wording import PRESETS
from learn.counting.drills import SKILLS
from learn.lessons import COUNTING, course
from tests.support.cards import random_rules
from tests.support.player import FETCH, Player

pytestmark = pytest.mark.django_db
COUNTDOWN = "/learn/count/countdown/"


def numbers(text):
    plain = text.replace("−", "-").replace("¼", ".25").replace("½", ".5").replace("¾", ".75")
    return [Fraction(each) for each in re.findall(r"-?\d*\.?\d+", plain)]


def by_index(rules, player, dealer, true, insuring):
    hilo = StoredChart.objects.hilo(rules)
    if insuring:
        at = next(index.at for index in hilo.indices if index.row == INSURANCE)
        return "insure" if true >= at else "decline"
    return hilo.play(Decision.for_hand(rules, player, dealer), int(true))


def answer(client, slug, right=True, page=None, **fields):
    url = f"/learn/count/{slug}/"
    page = page or client.get(url).context
    quiz = page["question"]
    choice = next(each for each in quiz.choices if (each == quiz.answer) == right)
    sent = {"step": page["step"], "action": choice, "asked": quiz.code} | fields
    return client.post(url, sent, headers=FETCH)


def count_down(client, clock, seconds, right=True):
    page = client.post(COUNTDOWN, follow=True).context
    clock.wait(seconds=seconds)
    return answer(client, "countdown", right, page).text


@pytest.mark.parametrize("lesson", course(COUNTING), ids=lambda lesson: lesson.slug)
def test_the_lessons_have_the_engines_answers(lesson):
    for step in lesson.steps:
        player, dealer, (given,) = parse_cards(step.player), parse_cards(step.dealer), step.answers
        assert given in step.choices
        match step.asks, numbers(" ".join(step.sign)):
            case "running", _:
                assert numbers(given) == [running_count(player + dealer)]
            case "decks", _:
                assert numbers(given) == [step.tray[1] - step.tray[0] / 52]
            case "true", [count, decks]:
                assert numbers(given) == [count // decks]
            case "index", [true]:
                play = by_index(CASINO, player, dealer, true, "Insure" in step.choices)
                assert given.lower().replace("stand", "stay") == play
            case _:
                assert lesson.slug == "betting" or step is course(COUNTING)[0].steps[0]


def test_the_lessons_figures_are_the_engines():
    found, six_to_five = (
        StoredChart.objects.forecast(p.rules).by_count(p.rules) for p in PRESETS[:2]
    )
    worth = found.worth(USUAL)
    assert (worth.win, worth.deviation) == pytest.approx((10, 250), rel=0.15)
    assert found.share[COUNTS <= 0].sum() == pytest.approx(0.75, abs=0.03)
    assert 0.01 < found.edge[place(3)] < 0.02
    assert not can_be_beaten(six_to_five)
    at = {(i.row, i.up): i.at for i in StoredChart.objects.hilo(CASINO).indices}
    assert [at[INSURANCE, 1], at[("hard", 12), 3], at[("hard", 13), 2]] == [3, 2, -1]


@pytest.mark.parametrize(
    "rules",
    [CASINO, house_rules.from_fields({"decks": 1}), *(random_rules(Random(n)) for n in range(3))],
)
def test_every_question_has_the_right_answer_among_its_choices(rules):
    rng = Random(1)
    for slug, skill in SKILLS.items():
        for topic in skill.topics(rules) * 3:
            quiz = topic.make(rng)
            assert topic.key.startswith(skill.prefix)
            assert quiz.answer in quiz.choices
            assert len(set(quiz.choices)) == len(quiz.choices) > 1
            if slug == "indices":
                (true,), insuring = numbers(quiz.prompt), "insure" in quiz.choices
                assert quiz.answer == by_index(rules, quiz.player, quiz.dealer, true, insuring)
                assert -2 <= true - int(topic.key.split()[3]) <= 1
            elif slug == "true":
                count, decks = numbers(" ".join(quiz.sign))
                assert numbers(quiz.answer) == [count // decks]
            elif slug == "decks":
                assert abs(numbers(quiz.answer)[0] - (rules.decks - quiz.tray[0] / 52)) < 0.1
            else:
                assert numbers(quiz.answer) == [running_count(quiz.player)]


@pytest.mark.parametrize("slug", SKILLS)
def test_an_answer_counts_once_and_a_miss_comes_back(student, slug):
    missed = student.client.get(f"/learn/count/{slug}/").context["question"]
    assert escape(missed.reason) in answer(student.client, slug, right=False).text
    assert answer(student.client, slug, step=0).status_code == 409
    assert answer(student.client, slug, action="fold").status_code == 400
    later = [answer(student.client, slug).context["question"].key for _ in range(9)]
    assert missed.key in later
    assert (student.standing.hands_left, student.standing.streak) == (100, 1)


def test_the_countdown_keeps_the_best_right_time_and_hides_the_last_card(clock, student):
    client = student.client
    deck = client.post(COUNTDOWN).url
    assert client.get(deck).text.count("<li>") == 51
    assert "The clock is running" not in client.get(COUNTDOWN).text
    assert "✓ 50.0 seconds: your best" in count_down(client, clock, 50)
    assert "✓ 60.0 seconds<" in count_down(client, clock, 60)
    assert "Only a right count" in count_down(client, clock, 20, right=False)
    client.post(COUNTDOWN, {"step": 0, "action": "0"})
    assert (student.stored.countdown["best"], student.stored.hands) == (50, 0)
    deck = client.post(COUNTDOWN).url
    clock.wait(hours=1)
    assert "Count another deck" in client.get(deck).text


def test_a_guess_is_taken_back_once(clock, student):
    for seconds in (50, 40, 3):
        count_down(student.client, clock, seconds)
    for _ in range(2):
        student.client.post(COUNTDOWN, {"guessed": "yes"})
        assert student.stored.countdown["best"] == 40


@pytest.mark.parametrize(
    ("owns", "guests", "best", "without_the_guess"),
    [
        ([50], [40], 40, 50),
        ([60, 3], [40], 3, 40),
        ([60, 50], [45, 3], 3, 45),
        ([50], [40, 70], 40, 40),
        ([40], [40], 40, 40),
        ([], [40], 40, None),
    ],
)
def test_signing_in_leaves_one_best_time(clock, owns, guests, best, without_the_guess):
    own, guest = Player("casino"), Player("casino")
    for player, times in ((own, owns), (guest, guests)):
        for seconds in times:
            count_down(player.client, clock, seconds)
    own.sign_up()
    page = guest.sign_in().client.get(COUNTDOWN).text
    assert set(re.findall(r"Your best: (\S+)", page)) == {f"{best}.0"}
    assert set(re.findall(r"(\S+) seconds: your best", page)) <= {f"{best}.0"}
    own.client.post(COUNTDOWN, {"guessed": "yes"})
    assert own.client.get(COUNTDOWN).context["best"] == without_the_guess


def test_a_stored_run_that_another_devices_time_has_beaten_is_no_best(clock, student):
    count_down(student.client, clock, 50)
    learner = student.stored
    learner.countdown["best"] = 40.0
    learner.save()
    assert "seconds: your best" not in student.client.get(COUNTDOWN).text
    student.client.post(COUNTDOWN, {"guessed": "yes"})
    assert student.stored.countdown["best"] == 40


def test_counting_follows_the_test_and_comes_due_again(clock, student):
    client = student.client
    student.take_test()
    assert "Go on to counting cards" in client.get("/learn/").text
    client.post("/learn/lesson/tags/")
    assert (student.standing.next, student.standing.stage.title) == ("counting", "Tags")
    for _ in range(13):
        last = answer(client, "tags")
    assert "Nothing more is due here" in last.text
    assert student.standing.stage.title == "The running count"
    clock.wait(days=5)
    assert student.standing.stage.due == student.standing.all_due - student.standing.due == 13
