"""Counting down a deck against the clock, with one card held back."""

from datetime import datetime
from random import Random

from common.mongo import Document, aware
from game.engine.cards import DECK
from game.engine.count import running
from learn.counting.quiz import Quiz
from scores.templatetags.cards import signed

KEY = "countdown"
# Many counters aim for this.
GOAL_SECONDS = 30
# A deck that has waited this long was given up.
LONGEST_SECONDS = 600


def start(rng: Random, now: datetime) -> Document:
    return {"cards": rng.sample(DECK, len(DECK)), "started": now}


def quiz(run: Document) -> Quiz:
    *shown, held = run["cards"]
    return Quiz(
        key=KEY,
        player=shown,
        dealer=[held],
        prompt="What is the running count?",
        choices=[signed(each) for each in (-1, 0, 1)],
        answer=signed(running(shown)),
        reason=f"A whole deck counts 0, and the card held back counts {signed(running([held]))}.",
    )


def seconds(run: Document, now: datetime) -> float:
    return round((now - aware(run["started"])).total_seconds(), 1)
