"""Every answer that the lessons teach, against the engine."""

import re

import pytest

from blackjack import house_rules
from blackjack.cards import RANK_NAMES, parse_cards, points
from blackjack.hand import Hand, dealer_draws, total
from blackjack.odds.chart import basic_strategy
from blackjack.odds.decision import Decision
from blackjack.odds.trip import trip
from blackjack.odds.values import expected_values
from blackjack.round import Box, Round, deal
from blackjack.rules import CASINO, STARTING_CHIPS, Action
from game.house_wording import PRESETS
from learn.lessons import BET, course

STEPS = {f"{one.slug}-{n}": (one, step) for one in course() for n, step in enumerate(one.steps, 1)}
HANDS = [name for name, (_, step) in STEPS.items() if not step.choices]
QUIZZES = [name for name, (_, step) in STEPS.items() if step.asks]
TERMS = [
    "hand", "total", "dealer", "hit", "stand", "bet", "bust", "blackjack", "3 to 2", "push",
    "up card", "hole card", "weak", "strong", "soft", "hard", "basic strategy", "double", "pair",
    "split", "surrender", "insurance", "decline", "even money", "6 to 5", "house edge", "deck",
    "minimum", "betting system",
]  # fmt: skip


def text_of(steps):
    """As it is read by someone who makes no mistake."""
    return " ".join(text for step in steps for text in (*step.say, step.right))


def hand(codes):
    cards = tuple(parse_cards(codes))
    return Hand(cards, total=total(CASINO, cards), bet=BET)


@pytest.mark.parametrize("name", HANDS)
def test_a_hand_is_played_by_the_chart_to_its_end(name):
    lesson, step = STEPS[name]
    assert len(step.say) == len(step.answers)
    for done, answer in enumerate(step.answers):
        assert answer in lesson.actions
        assert basic_strategy(CASINO).play(Decision.in_round(step.round(done), [0] * 10)) == answer
    end = step.round(len(step.answers))
    assert end.over
    assert end.drawn == len(end.shoe) == len(set(end.shoe))


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_each_play_holds_in_every_common_game_that_allows_it(preset):
    for name in HANDS:
        step = STEPS[name][1]
        for done, answer in enumerate(step.answers):
            decision = Decision.in_round(step.round(done)._replace(rules=preset.rules), [0] * 10)
            assert (
                answer not in decision.actions
                or basic_strategy(preset.rules).play(decision) == answer
            )


@pytest.mark.parametrize("name", QUIZZES)
def test_a_quiz_has_the_engines_answer(name):
    step = STEPS[name][1]
    games = [house_rules.from_fields(fields) for fields in step.games] or [CASINO]
    rules, player, dealer = games[0], hand(step.player), hand(step.dealer)
    match step.asks:
        case "total":
            right = str(player.total)
        case "kind":
            right = f"{'Hard' if player.total == player.hard else 'Soft'} {player.total}"
        case "dealer":
            draws = dealer_draws(rules, dealer.hard, dealer.aces)
            right = "Dealer hits" if draws else "Dealer stands"
        case "winner":
            gain = Round(rules, (), (Box(BET, STARTING_CHIPS, (player,)),), dealer).gain(player)
            right = "You" if gain > 0 else "The dealer" if gain < 0 else "No one"
        case "winnings":
            right = f"{deal(rules, ['5S', '6S', *player.cards], BET).net:.0f}"
        case "tens":
            right = str(sum(points(rank) == 10 for rank in RANK_NAMES))
        case "edge":
            right = step.choices[
                games.index(max(games, key=lambda game: basic_strategy(game).edge))
            ]
        case "play":
            play = basic_strategy(rules).play(Decision.for_hand(rules, player.cards, dealer.cards))
            (right,) = (choice for choice in step.choices if choice.lower().startswith(play))
    assert step.answers == [right]


def test_only_manners_and_betting_are_beyond_the_engine():
    quizzes = [(lesson, step) for lesson, step in STEPS.values() if step.choices]
    assert {lesson.slug for lesson, step in quizzes if not step.asks} == {"manners", "truth"}
    assert all(step.answers[0] in step.choices and len(step.say) == 1 for _, step in quizzes)


@pytest.mark.parametrize(
    ("words", "cells", "action"),
    [
        ("stand on hard 17 or more", "hard 17-20 2-10", "stay"),
        ("with hard 12 to 16, stand against a weak up card", "hard 13-16 2-6", "stay"),
        ("with hard 12 to 16, hit against a strong up card", "hard 12-16 7-11", "hit"),
        ("hit 12 against a 2 or a 3", "hard 12-12 2-3", "hit"),
        ("never stand on soft 17 or less", "soft 13-17 2-11", "hit"),
        ("against a 9, a 10 or an ace it loses", "soft 18-18 9-11", "hit"),
        ("Double 11 against every up card from 2 to 10", "hard 11-11 2-10", "double"),
        ("Double 10 when it is higher than the up card", "hard 10-10 2-9", "double"),
        ("Double 9 only against 3 to 6", "hard 9-9 3-6", "double"),
        ("Split aces", "pair 1-1 2-11", "split"),
        ("Split 8s too", "pair 8-8 2-11", "split"),
        ("Never split 10s", "pair 10-10 2-11", "stay"),
        ("hard 16 against a 9, a 10 or an ace", "hard 16-16 9-11", "surrender"),
        ("hard 15 against a 10", "hard 15-15 10-10", "surrender"),
    ],
)
def test_a_rule_in_words_is_the_charts(words, cells, action):
    lesson = next(one for one in course() if words in text_of(one.steps))
    kind, *spans = cells.split()
    numbers, ups = (range(int(a), int(b) + 1) for a, b in (span.split("-") for span in spans))
    for number in numbers:
        for up in ups:
            ranked = basic_strategy(CASINO).rows[kind, number][up - 2]
            assert next(each for each in ranked if each in lesson.actions) == action


def test_the_figures_are_the_engines():
    def edge(**fields):
        return -100 * basic_strategy(house_rules.from_fields(fields)).edge

    def dealer_busts(up):
        return (expected_values(Decision.for_hand(CASINO, "06", up)).ev[Action.STAY] + 1) / 2

    vegas = PRESETS[0].rules
    hour = trip(vegas, basic_strategy(vegas), bankroll=1000, rounds=80)
    sixteen = expected_values(Decision.for_hand(CASINO, "06", "0")).ev[Action.HIT]
    text = text_of(step for _, step in STEPS.values())
    for figure in (
        f"Casino table the house edge is {edge():.1f}%",
        f"Paying 6 to 5 would make it {edge(blackjack='6:5'):.1f}%",
        f"soft 17 adds {edge(soft17='hit') - edge():.1f}%",
        f"the house edge is about {-100 * basic_strategy(vegas).edge:.1f}%",
        f"busts about {10 * dealer_busts('6'):.0f} times in 10",
        f"loses about {4 * (1 - sixteen) / 2:.0f} times in 4",
        f"about once in {1 / (2 * 24 / 312 * 96 / 311):.0f} hands",
        f"swings by {round(BET * (hour.high - hour.low) / 3.29, -2):.0f} chips",
    ):
        assert figure in text


@pytest.mark.parametrize("term", TERMS)
def test_a_term_is_explained_where_it_first_appears(term):
    """Bold marks an explanation."""
    text = text_of(step for _, step in STEPS.values())
    first = re.search(rf"(\*\*)?\b{term}", text, re.IGNORECASE)
    assert first[1], text[max(first.start() - 60, 0) : first.end() + 20]


@pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.slug)
def test_a_lesson_is_short(lesson):
    assert 4 <= len(lesson.steps) <= 6
    assert len(text_of(lesson.steps).split()) <= 300


def test_the_course_ends_with_the_plain_truth():
    assert "still loses slowly, and no betting system changes that" in course()[-1].steps[-1].right
