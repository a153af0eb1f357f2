"""The totals of a page of players."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from bson import ObjectId

from blackjack.rules import STARTING_CHIPS, TABLES
from common.mongo import Document, aware
from game.models import Session
from scores.models import Checkpoint, Round


@dataclass
class PlayerTotals:
    wins: Counter[str]
    chips: dict[str, float] = field(
        default_factory=lambda: dict.fromkeys(TABLES, float(STARTING_CHIPS))
    )
    last_played: datetime | None = None


def totals_of(players: list[ObjectId]) -> dict[ObjectId, PlayerTotals]:
    wins = Checkpoint.objects.wins(players)
    found = {player: PlayerTotals(wins[player]) for player in players}
    fields = [f"seats.{table}.chips" for table in TABLES]
    for session in Session.objects.collection.find({"_id": {"$in": players}}, fields):
        chips = {table: float(seat["chips"]) for table, seat in session["seats"].items()}
        found[session["_id"]].chips |= chips
    # In this order, MongoDB reads one index entry for each player.
    latest: list[Document] = [
        {"$match": {"player": {"$in": players}}},
        {"$sort": {"player": -1, "played_at": -1}},
        {"$group": {"_id": "$player", "played_at": {"$first": "$played_at"}}},
    ]
    for last in Round.objects.collection.aggregate(latest):
        found[last["_id"]].last_played = aware(last["played_at"])
    return found
