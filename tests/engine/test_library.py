"""The names at the top of `blackjack` are a promise, and docs/library.md is where it is made."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest

import blackjack
from benchmarks.processes import ROOT

PAGE = ROOT / "docs/library.md"


def python(*args):
    """With no settings, and no project folder to import from."""
    done = subprocess.run([sys.executable, *args], env={}, cwd="/", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_examples_run_as_shown():
    pytest.importorskip("numba", reason="the simulate extra isn't installed")
    assert "Test passed" in python("-m", "doctest", "-v", "-o", "ELLIPSIS", str(PAGE))


def test_the_page_shows_every_name_and_no_other():
    assert set(re.findall(r"\bblackjack\.(\w+)", PAGE.read_text())) == set(blackjack.__all__)


def test_it_needs_neither_django_nor_the_extra():
    script = "import sys, blackjack; print({'django', 'numba', 'pymongo'} & set(sys.modules))"
    assert python("-c", script) == "set()\n"


RULES = blackjack.casino_rules()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: blackjack.casino_rules(decks=0), "decks must be one of"),
        (lambda: blackjack.casino_rules(dealt=95), "from 50 to 90"),
        (lambda: blackjack.casino_rules(hole="none", surrender="late"), "no surrender"),
        (lambda: blackjack.deal(RULES, "K 6 5 X"), "'X' is not a card"),
        (lambda: blackjack.act(blackjack.deal(RULES, "K 6 5 5"), "fold"), "'fold' is not"),
        (lambda: blackjack.action_values(RULES, "10 6"), "up one"),
        (lambda: blackjack.action_values(RULES, "10 6 9", "5"), "already bust"),
        (lambda: blackjack.action_values(blackjack.CLASSIC, "A A A A", "A"), "only 4"),
        (lambda: blackjack.hilo_indices(blackjack.CLASSIC), "needs casino rules"),
        (lambda: blackjack.plan(replace(RULES, max_hands=6)), "needs casino rules"),
        (lambda: blackjack.plan(replace(RULES, dealt=0)), "needs casino rules"),
        (lambda: blackjack.plan(RULES).bankroll_for(5), "between 0 and 1"),
        (lambda: blackjack.plan(RULES).ruin(100, rounds=0), "over 0"),
        (lambda: blackjack.deal(RULES, "K 6 5 5", bet=2.5), "whole"),
        (lambda: blackjack.plan(RULES, bets=[10, 20]), "7 whole numbers"),
        (lambda: blackjack.plan(RULES, bets=[0] * 7), "every round"),
        (lambda: blackjack.plan(RULES, indices="some"), "indices must be"),
        (lambda: blackjack.best_plan(RULES, bankroll=1000, spread=8, risk=5), "between 0 and 1"),
    ],
)
def test_a_bad_argument_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_chart_with_no_up_card_prints():
    lines = str(blackjack.basic_strategy(blackjack.SIMPLE)).splitlines()
    assert (lines[0], lines[1].split(), lines[-3].split()) == (
        "Hard totals",
        ["4", "H"],
        ["21", "S"],
    )


def test_surrender_may_be_a_flag():
    flags, words = (
        [blackjack.casino_rules(surrender=s) for s in each]
        for each in ((True, False), ("late", "none"))
    )
    assert flags == words
    assert flags[0] != flags[1]
