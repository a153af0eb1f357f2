"""The engine: rules, rounds and odds as pure values, with no Django, I/O or unseeded randomness.

The names here are the library of docs/library.md. Everything below them may change.
"""

from blackjack.cards import DECK
from blackjack.counting.indices import Index
from blackjack.counting.plan import Plan
from blackjack.library import (
    act,
    action_values,
    basic_strategy,
    best_plan,
    casino_rules,
    deal,
    hilo_indices,
    plan,
    simulate,
)
from blackjack.odds.chart import Chart
from blackjack.round import IllegalAction, Round
from blackjack.rules import CLASSIC, SIMPLE, Action, Rules
from blackjack.simulation.options import Simulation

__all__ = [
    "CLASSIC", "DECK", "SIMPLE", "Action", "Chart", "IllegalAction", "Index", "Plan", "Round",
    "Rules", "Simulation", "act", "action_values", "basic_strategy", "best_plan", "casino_rules",
    "deal", "hilo_indices", "plan", "simulate",
]  # fmt: skip
