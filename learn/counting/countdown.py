"""Counting down a deck against the clock, with one card held back.

A learner's record has the `run` under way, the `last` one that was finished, and the `best` time.
"""

import math
from datetime import datetime
from random import Random

from blackjack.cards import DECK
from blackjack.counting.count import running_count, tag
from common.mongo import Document, aware
from common.numbers import signed
from learn.counting.quiz import Quiz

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
        answer=signed(running_count(shown)),
        reason=f"A whole deck counts 0, and the card held back counts {signed(tag(held))}.",
    )


def seconds(run: Document, now: datetime) -> float:
    return round((now - aware(run["started"])).total_seconds(), 1)


def finished(record: Document, action: str, now: datetime) -> Document:
    """Only a right count can be a best time."""
    run, best = record["run"], record.get("best")
    taken = seconds(run, now)
    is_best = action == quiz(run).answer and (best is None or taken < best)
    last = {"cards": run["cards"], "action": action, "seconds": taken}
    return _record(
        last=last | {"is_best": is_best, "to_beat": best}, best=taken if is_best else best
    )


def last_is_best(record: Document) -> bool:
    last = record.get("last")
    return bool(last and last["is_best"] and last["seconds"] == record["best"])


def without_last(record: Document) -> Document:
    best = record["last"].get("to_beat") if last_is_best(record) else record.get("best")
    return _record(run=record.get("run"), best=best)


def merged(own: Document, guest: Document) -> Document:
    """The last run is that of the side with the better time, and has all others to beat."""
    first, second = sorted((own, guest), key=lambda record: record.get("best", math.inf))
    last = first.get("last") or second.get("last")
    if last and last_is_best(first):
        is_same_run = second.get("last", {}).get("cards") == last["cards"]
        others = (without_last(first), without_last(second) if is_same_run else second)
        last = last | {"to_beat": min((r["best"] for r in others if "best" in r), default=None)}
    elif last:
        last = last | {"is_best": False}
    runs = [record["run"] for record in (own, guest) if "run" in record]
    run = max(runs, key=lambda run: aware(run["started"]), default=None)
    return _record(run=run, last=last, best=first.get("best"))


def _record(**parts: object) -> Document:
    return {name: part for name, part in parts.items() if part is not None}
