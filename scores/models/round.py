"""A finished round. docs/data.md shows one as MongoDB holds it."""

import logging
import random
from collections.abc import Sequence
from typing import Any

import pymongo
from bson import ObjectId
from django.db import NotSupportedError, models
from django.db.models import Q
from django.utils import timezone
from pymongo import InsertOne
from pymongo.errors import DuplicateKeyError, PyMongoError

from blackjack import house_rules
from blackjack.cards import RANK_NAMES, SUIT_NAMES, Card
from blackjack.round import Winner
from blackjack.rules import PLACES, Rules
from common.mongo import ChipsField, Document, IdField, MongoManager, NestedChipsField, NestedField
from scores.models.checkpoint import Checkpoint
from scores.models.tally import Tally

# On average, this many rounds are stored between one fold of the tally and the next.
FOLD_EVERY = 32
# A player is waiting, and in an outage their next write will wait too.
FOLD_SECONDS = 1

# The tally, and each player's own, count rounds by these.
_COUNTED_BY = ("id", "pk", "winner", "table", "played_at", "player")
_IS_COUNTED = (
    "The tally has counted the round, so its id, winner, table, time and player can't change. "
    "Delete it and store another."
)

logger = logging.getLogger(__name__)


class Source(models.TextChoices):
    PLAYED = "played", "Played here"
    REPORTED = "reported", "Reported"


class RoundQuerySet(models.QuerySet["Round"]):
    def delete(self) -> tuple[int, dict[str, int]]:
        """The tally does the deleting, so that it stays right."""
        if self.query.group_by is not None:
            raise NotSupportedError("Groups can't be deleted. Filter the rounds themselves.")
        deleted = Tally.objects.delete_rounds(list(self.values_list("pk", flat=True)))
        return deleted, {Round._meta.label: deleted}

    delete.queryset_only = True  # type: ignore[attr-defined]

    def update(self, **changes: Any) -> int:
        if changes.keys() & _COUNTED_BY:
            raise NotSupportedError(_IS_COUNTED)
        return super().update(**changes)

    def holding(self, *cards: str, times: int = 1) -> "RoundQuerySet":
        """Rounds in which any of `cards` was dealt, at least so many times in all."""
        found = self.filter(cards__any=cards)  # This one can use the index.
        return found.filter(cards__at_least=(times, cards)) if times > 1 else found

    def holding_all(self, cards: Sequence[Card]) -> "RoundQuerySet":
        """Rounds with a different card for each of `cards`. A bare rank is of any suit."""
        found: RoundQuerySet = self
        for card in sorted(set(cards)):
            suits = SUIT_NAMES if card in RANK_NAMES else [""]
            times = sum(other.startswith(card) for other in cards)
            found = found.holding(*(card + suit for suit in suits), times=times)
        return found


class RoundManager(MongoManager["Round"]):
    def get_queryset(self) -> RoundQuerySet:
        return RoundQuerySet(self.model, using=self._db)

    def played_by(self, player: ObjectId | None) -> RoundQuerySet:
        """No one played a reported round, so None has no rounds."""
        rounds = self.get_queryset()
        return rounds.filter(player=player) if player else rounds.none()

    def hand_over(self, player: ObjectId, heir: ObjectId | None, most: int) -> bool:
        """Give some of a player's rounds to another, or to no one. False once none is left."""
        ids = [
            found["_id"] for found in self.collection.find({"player": player}, ["_id"], limit=most)
        ]
        # No one could take a link back from a round that is no one's.
        fields = {"player": heir} if heir else {"player": None, "share": ""}
        # `summed` says that a round is in its player's totals, and it isn't in the heir's.
        change = {"$set": fields, "$unset": {"summed": ""}}
        self.collection.update_many({"_id": {"$in": ids}, "player": player}, change, hint="_id_")
        if heir:
            Checkpoint.objects.discard(heir)
        return len(ids) == most

    def ids_named(self, name: str) -> list[ObjectId]:
        """The rounds that have `name` as their id or their report's id."""
        named = Q(report_id=name) if name else Q(pk__in=[])
        if ObjectId.is_valid(name):
            named |= Q(pk=name)
        return list(self.filter(named).order_by().values_list("pk", flat=True))

    def store(self, round_: "Round") -> bool:
        """Insert a round, unless its `id` or `report_id` is stored already."""
        return self.get_or_store(round_)[1]

    def get_or_store(self, round_: "Round") -> tuple["Round", bool]:
        """The round as it is durably stored, and whether this call stored it."""
        while True:
            try:
                self.write_one(InsertOne(round_.as_document()))
            except DuplicateKeyError as error:
                # If it is gone again, it was deleted or rolled back meanwhile.
                if first := self.find_durable((error.details or {})["keyValue"]):
                    return self.from_document(first), False
            else:
                self._sometimes_fold()
                return round_, True

    def _sometimes_fold(self) -> None:
        if random.randrange(FOLD_EVERY) == 0:
            try:
                with pymongo.timeout(FOLD_SECONDS):
                    Tally.objects.fold()
            except PyMongoError as error:  # The round is stored, and the tally is right unfolded.
                logger.warning("A fold of the tally failed: %s.", type(error).__name__)

    def delete_ids(self, ids: list[ObjectId]) -> int:
        """Gives how many of them were still stored."""
        return Tally.objects.delete_rounds(self.collection.distinct("_id", {"_id": {"$in": ids}}))

    def reveal(self, commitment: str, server_seed: str) -> None:
        """Add a retired shoe's seed to the rounds that were dealt from it."""
        self.collection.update_many(
            {"shuffle.commitment": commitment, "shuffle.server_seed": {"$type": "null"}},
            {"$set": {"shuffle.server_seed": server_seed}},
        )


class Round(models.Model):
    """One document holds a whole round, so that one write stores it: djongo has no transactions.

    A round reported to `POST /score` has only a winner, a winning hand and perhaps a table. One
    played here also has all that is needed to replay it and to check its shuffle.
    """

    # Chosen at the deal, so that storing a round twice is a duplicate key.
    id = IdField(primary_key=True, db_column="_id", default=ObjectId, editable=False)
    played_at = models.DateTimeField("time", default=timezone.now)
    source = models.CharField(max_length=8, choices=Source, default=Source.PLAYED)
    table = models.CharField(max_length=16, blank=True, choices=[(t, t.title()) for t in PLACES])
    winner = models.CharField(max_length=6, choices=[(w.value, w.title()) for w in Winner])
    # The winner's final cards, such as ["KH", "0S"]. Empty for a tie.
    hand = NestedField("winning hand", default=list)
    # Every card of the round, in dealing order.
    cards = NestedField(default=list)
    # {"cards", "total"}
    dealer = NestedField(default=dict)
    # The player's: [{"cards", "total", "bet", "net"}]. Without betting, the bet is a notional 1.
    hands = NestedChipsField(default=list)
    actions = NestedField(default=list)
    # Where there is betting: {"bet", "insurance", "chips"}, the last as it was before the deal.
    stake = NestedChipsField(default=dict)
    net = ChipsField(null=True, blank=True)
    # "local" or "api".
    deck = models.CharField(max_length=5, blank=True)
    # For local cards: {"commitment", "player_seed", "server_seed"}. The last is None until the
    # shoe retires.
    shuffle = NestedField(default=dict)
    # How many aces, twos, ... ten-value cards had left the shoe in earlier rounds.
    gone = NestedField(default=list)
    # In a room: the `places` of `cards` among all the round's, and for each action, how many of
    # each value were `seen` in the neighbours' hands.
    room = NestedField(default=dict)
    # Who played: the id of the session that has their seats, never its key.
    player = IdField(null=True, blank=True)
    # The reporter's own `id` for the round, which makes a retry safe.
    report_id = models.CharField(max_length=64, blank=True)
    # Where there is betting: the house rules' fields. Without them it had its table's.
    rules = NestedField(default=dict)
    # The indexes in `actions` of those that were chosen after a hint.
    hinted = NestedField(default=list)
    # The indexes of those that the site chose, to finish a round that its player left.
    automatic = NestedField(default=list)
    # If the player was then asked for the running count: {"said", "running"}. A skip said None.
    spot_check = NestedField(default=dict)
    # The secret in the link to its public replay, while it has one.
    share = models.CharField(max_length=22, blank=True)
    # Filled in when the player first reviews the round: see coach/review/grades.py.
    grade = NestedField(default=dict)

    objects = RoundManager()

    class Meta:
        ordering = ("-played_at", "-id")
        base_manager_name = "objects"

    def __str__(self) -> str:
        return f"{self.get_table_display() or 'Reported'} round {self.pk}"

    def save(self, **options: Any) -> None:
        stored = Round.objects.filter(pk=self.pk)
        same = stored.filter(**{name: getattr(self, name) for name in _COUNTED_BY})
        if stored.exists() and not same.exists():
            raise NotSupportedError(_IS_COUNTED)
        super().save(**options)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        return Round.objects.filter(pk=self.pk).delete()

    def as_document(self) -> Document:
        return {
            str(f.column): f.get_prep_value(getattr(self, f.attname))
            for f in self._meta.concrete_fields
        }

    @property
    def dealt_under(self) -> Rules:
        """For a round that was played here."""
        return house_rules.load(PLACES[self.table], self.rules)

    def gone_at(self, action: int) -> list[int]:
        """How many of each value the player had seen outside their own round, at that action."""
        seen = self.room["seen"][action] if self.room else [0] * len(self.gone)
        return [earlier + beside for earlier, beside in zip(self.gone, seen, strict=True)]

    @property
    def rules_text(self) -> str:
        return " ".join(f"{name}={value}" for name, value in self.rules.items())

    @property
    def position(self) -> int:
        """The place in the shoe of the round's first card, from 0."""
        return int(sum(self.gone))
