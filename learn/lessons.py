"""Lessons are TOML files in `course/`, and the engine plays their hands."""

import functools
import tomllib
from dataclasses import dataclass, field
from importlib import resources
from typing import Any

from blackjack import round as engine
from blackjack.cards import parse_cards
from blackjack.rules import CASINO, Action

BET = 10
BASIC, COUNTING = "basic", "counting"


@dataclass(frozen=True, kw_only=True)
class Step:
    # What is said before each choice, after the last right one, and after a wrong one.
    say: list[str]
    right: str
    wrong: str
    # The right choices, in order.
    answers: list[str]
    dealer: str = ""
    player: str = ""
    # For a hand to play: the cards that come after the deal.
    draws: str = ""
    # For a quiz: its choices, and what a test should hold its answer against.
    choices: list[str] = field(default_factory=list)
    asks: str = ""
    games: list[dict[str, Any]] = field(default_factory=list)
    # Lines printed on the felt, and a hand signal to picture beside each thing said.
    sign: list[str] = field(default_factory=list)
    signals: list[str] = field(default_factory=list)

    # The cards in a pictured discard tray, and the decks in its shoe.
    tray: list[int] = field(default_factory=list)

    def round(self, done: int) -> engine.Round:
        """A hand to play, after `done` of its answers."""
        cards = parse_cards(f"{self.dealer} {self.player} {self.draws}")
        return engine.replay(engine.deal(CASINO, cards, BET), self.answers[:done])[-1]


@dataclass(frozen=True, kw_only=True)
class Lesson:
    number: int
    slug: str
    title: str
    summary: str
    # Those that have been taught by then. No other has a button.
    actions: list[Action]
    steps: list[Step]
    # Whether the buttons are hand signals.
    by_signals: bool = False
    part: str = BASIC
    # Whether a total is called soft, as it is once that has been taught.
    says_soft: bool = True

    @property
    def end(self) -> tuple[int, int]:
        """The last step, and all its answers."""
        return len(self.steps) - 1, len(self.steps[-1].answers)


def course(part: str = BASIC) -> list[Lesson]:
    return [lesson for lesson in _every() if lesson.part == part]


@functools.cache
def _every() -> list[Lesson]:
    """A file's name has its place and its slug, as in `01-cards.toml`."""
    found = []
    files = sorted(resources.files("learn").joinpath("course").iterdir(), key=lambda f: f.name)
    for number, file in enumerate(files, 1):
        fields = tomllib.loads(file.read_text(encoding="utf-8"))
        fields["actions"] = [Action(name) for name in fields["actions"]]
        fields["steps"] = [Step(**step) for step in fields["steps"]]
        slug = file.name.removesuffix(".toml").partition("-")[2]
        found.append(Lesson(number=number, slug=slug, **fields))
    return found


def named(slug: str) -> Lesson | None:
    return next((lesson for lesson in _every() if lesson.slug == slug), None)
