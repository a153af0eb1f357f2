"""All that a player has learned, in one document that changes by compare-and-swap."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from bson import ObjectId
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from blackjack import house_rules
from blackjack.rules import Rules
from common.mongo import Document, IdField, MongoManager, NestedField
from game.models import VISIT, Session
from learn.schedule import Schedule

_SWEEP_BATCH = 100
# So many results are kept, and so many paused tests. Each answer rewrites them all.
_MOST_EXAMS = 20


class LearnerManager(MongoManager["Learner"]):
    def read(self, player: ObjectId | None) -> "Learner":
        """One who has stored nothing gets a blank, at version 0."""
        stored = self.collection.find_one(player) if player else None
        return self.from_document(stored) if stored else Learner(player=player)

    def store(self, learner: "Learner") -> bool:
        """Unless it has changed since it was read."""
        return self.swap(learner.player, learner.version, learner.as_document())

    def remove(self, learner: "Learner") -> bool:
        """Unless it has changed since it was read."""
        unchanged = {"_id": learner.player, "version": learner.version}
        return bool(self.collection.delete_one(unchanged).deleted_count)

    def sweep(self) -> None:
        """Delete any that a late request stored after its session had been closed.

        The others are looked at again when their session would expire.
        """
        waiting = {"check_at": {"$lt": timezone.now()}}
        for player in self.collection.find(waiting, ["_id"], limit=_SWEEP_BATCH):
            if session := Session.objects.collection.find_one(player, ["expire_date"]):
                later = session["expire_date"] + timedelta(minutes=5)
                self.collection.update_one(player, {"$set": {"check_at": later}})
            else:
                self.collection.delete_one(player)


def _after_a_visit() -> datetime:
    return timezone.now() + VISIT


class Learner(models.Model):
    """docs/data.md has each field's form. A day is the ordinal of a date by the player's clock."""

    player = IdField(primary_key=True, db_column="_id")
    version = models.BigIntegerField(default=0)
    check_at = models.DateTimeField(default=_after_a_visit, db_index=True)
    # Empty, except while a dump of format 2 is loading: see upgrade.py.
    table = NestedField(default=dict)
    # By slug: "done" or "skipped".
    lessons = NestedField(default=dict)
    # By slug, for each lesson that was left unfinished: the step, and the answers given in it.
    places = NestedField(default=dict)
    # The days with any practice, in order, and how many hands of basic strategy the last had.
    days = NestedField(default=list)
    hands = models.IntegerField(default=0)
    # The player's last known time zone, and the days that count for the streak without any: those
    # lost to a flight, and those whose daily hands were played early.
    zone = models.TextField(default="")
    credited = NestedField(default=list)
    # The latest day's drill, in the form of a `Sitting`.
    last_sitting = NestedField(default=dict)
    # How many questions the drills have asked, and the open one of each of the latest drills.
    asked = models.BigIntegerField(default=0)
    drills = NestedField(default=list)
    repetition = NestedField(default=dict)
    # The ids of the latest rounds whose mistakes are in the schedule.
    fed = NestedField(default=list)
    # The test under way, and those that a merge has put aside, the longest first.
    exam = NestedField(default=dict)
    paused = NestedField(default=list)
    # The last test that was finished, and one for each other set of rules.
    result = NestedField(default=dict)
    other_results = NestedField(default=list)
    # The `run` under way, the `last` one, and the `best` time.
    countdown = NestedField(default=dict)
    # The latest guests that were merged into this one, so that none is counted twice.
    merged = NestedField(default=list)

    objects = LearnerManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Learning of {self.player}"

    @cached_property
    def schedule(self) -> Schedule:
        """`repetition`, to work with. `store` keeps its changes."""
        return Schedule.load(self.repetition)

    @property
    def results(self) -> list[Document]:
        return [self.result, *self.other_results] if self.result else []

    def result_for(self, rules: Rules) -> Document | None:
        return _first_for(rules, self.results)

    def paused_for(self, rules: Rules) -> Document | None:
        return _first_for(rules, self.paused)

    def keep_results(self, results: Iterable[Document]) -> None:
        """The first for each set of rules."""
        kept: dict[Rules, Document] = {}
        for result in results:
            kept.setdefault(house_rules.game(result["rules"]), result)
        self.result, *self.other_results = list(kept.values())[:_MOST_EXAMS] or [{}]

    def keep_unfinished(self, exams: Iterable[Document]) -> None:
        """The one with the most answers goes on. Any others that have answers are paused."""
        self.exam, *others = sorted(exams, key=lambda exam: -len(exam["answers"])) or [{}]
        self.paused = [exam for exam in others if exam["answers"]][:_MOST_EXAMS]

    def place_in(self, query: str) -> Document | None:
        """A drill's `step`, its open `question`, and the `last` one answered."""
        return next((place for place in self.drills if place["drill"] == query), None)

    def hands_on(self, day: int) -> int:
        return self.hands if self.days and self.days[-1] >= day else 0

    def practise(self, day: int, hands: int) -> None:
        """A traveller's date can go back, and then counts as the last one."""
        if not self.days or day > self.days[-1]:
            self.days, self.hands = [*self.days, day], 0
        self.hands += hands

    def credit(self, days: Iterable[int]) -> None:
        self.credited = sorted({*self.credited, *days})

    def as_document(self) -> Document:
        fields = (field.name for field in self._meta.concrete_fields if not field.primary_key)
        return {name: getattr(self, name) for name in fields} | {"repetition": self.schedule.dump()}


def _first_for(rules: Rules, exams: list[Document]) -> Document | None:
    return next((exam for exam in exams if house_rules.game(exam["rules"]) == rules), None)
