"""The totals of a page of players."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from bson import ObjectId

from common.mongo import aware
from game.engine.rules import STARTING_CHIPS, TABLES
from players.models import Game
from scores.models import Checkpoint


@dataclass
class Standing:
    wins: Counter[str]
    chips: dict[str, float] = field(
        default_factory=lambda: dict.fromkeys(TABLES, float(STARTING_CHIPS))
    )
    last_played: datetime | None = None


def standings(players: list[ObjectId]) -> dict[ObjectId, Standing]:
    wins = Checkpoint.objects.wins(players)
    found = {player: Standing(wins[player]) for player in players}
    fields = [f"seats.{table}.{part}" for table in TABLES for part in ("chips", "round.played_at")]
    for game in Game.objects.collection.find({"_id": {"$in": players}}, fields):
        standing, seats = found[game["_id"]], game["seats"]
        standing.chips |= {table: float(seat["chips"]) for table, seat in seats.items()}
        times = (seat.get("round", {}).get("played_at") for seat in seats.values())
        standing.last_played = max(map(aware, filter(None, times)), default=None)
    return found
