"""The pocket card, read as a person would read it, plays as the chart does."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack import house_rules
from blackjack.rules import CASINO
from coach.strategy import charts
from game.house_wording import GAMES
from learn.basic import pocket
from tests.support.student import Student

pytestmark = pytest.mark.django_db
VERBS = {
    "Hit": "hit",
    "Stand": "stay",
    "Double": "double",
    "Split": "split",
    "Surrender": "surrender",
}


def numbers(text):
    """The ace is 11."""
    text = text.replace("ace", "11").replace(" or more", " to 21")
    spans = re.findall(r"(\d+)(?: to (\d+))?", text)
    return {n for low, high in spans for n in range(int(low), int(high or low) + 1)}


def clauses(text):
    verb, kind, rest = re.fullmatch(r"(\w+) (?:on )?(hard |soft |a pair of |)(.*)\.", text).groups()
    for clause in rest.split("; "):
        hands, ups = clause.replace(" always", " against 2 to ace").split(" against ")
        for number in numbers(hands):
            for up in numbers(ups):
                yield VERBS[verb], (kind.strip() if len(kind) == 5 else "pair", number), up


def check(rules):
    *lines, hit, insurance = (f"{line.verb} {line.rest}" for line in pocket.lines(rules))
    assert len(lines) + 2 <= 12
    assert (hit, insurance) == ("Hit everything else.", "Never take insurance.")
    said, used = [(text, *clause) for text in lines for clause in clauses(text)], set()
    for cell in charts.cells(rules).values():
        kind, number = cell.row
        rows = [cell.row]
        if kind == "pair":
            rows = [("pair", 11), ("soft", 12)] if number == 1 else [cell.row, ("hard", 2 * number)]
        fitting = [
            (text, a) for text, a, row, up in said if row in rows and up % 10 == cell.up % 10
        ]
        fitting.append((hit, "hit"))
        otherwise = next(each for each in fitting if each[1] not in ("double", "surrender"))
        assert (fitting[0][1], otherwise[1]) == (cell.action, cell.otherwise or cell.action), cell
        used |= {fitting[0][0], otherwise[0]}
    assert used == {*lines, hit}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_line_holds_for_the_named_games(game):
    check(game.rules)


@settings(max_examples=25)
@given(st.fixed_dictionaries({n: st.sampled_from(c) for n, c in house_rules.FIELDS.items()}))
def test_every_line_holds_for_any_rules(fields):
    check(house_rules.from_fields(fields | ({"surrender": ""} if fields["hole"] == "none" else {})))


@pytest.mark.parametrize("soft17", ["hit", "stand"])
def test_one_deck_has_pairs_that_are_not_played_as_their_totals(soft17):
    rules = house_rules.from_fields({"decks": 1, "soft17": soft17, "das": "no"})
    check(rules)
    assert pocket.lines(rules)[0][1:] == (
        "Surrender",
        "a pair of 7s against 10 or ace." if soft17 == "hit" else "a pair of 7s against 10.",
    )


def test_it_has_the_players_most_missed_plays_and_a_friend_has_none_of_them(clock, student, client):
    for cell, times in (("soft-18-9", 1), ("pair-9-7", 3), ("hard-12-3", 2)):
        for times_missed in range(times):
            drill = Student(student.client, cell=cell)
            while drill.cell != cell:
                drill.answer()
            drill.answer(right=False)
            clock.wait(days=1 + times_missed)
    page = student.client.get("/learn/card/?table=casino")
    assert [spot.cell for spot in page.context["missed"]] == ["pair-9-7", "hard-12-3", "soft-18-9"]
    assert "A pair of 9s against 7: <b>stand</b>" in page.text
    theirs = client.get("/learn/card/?table=casino").context
    assert (theirs["lines"], theirs["missed"]) == (pocket.lines(CASINO), [])
