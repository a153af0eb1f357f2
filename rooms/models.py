"""A room as MongoDB holds it: one document, changed by compare-and-swap on `version`."""

import secrets
from dataclasses import fields
from datetime import timedelta
from decimal import Decimal
from typing import Any

from bson import ObjectId
from django.db import models
from django.utils import timezone

from blackjack import house_rules
from blackjack.rules import ROOM
from common.mongo import UNJOURNALED, Document, MongoManager, NestedField
from game.shoes import Shoe
from rooms.deal import Deal, Stake
from rooms.room import Room
from rooms.seat import RoomSeat

# A room lasts this long after its last round.
KEPT = timedelta(days=30)

# No two of these are easily confused. Eight of them are about 40 bits.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 8
_KEPT_APART = ("code", "version", "owed", "round")


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


class RoomManager(MongoManager["StoredRoom"]):
    def read(self, code: str, *, durably: bool = False) -> Room | None:
        which = {"_id": code}
        stored = self.find_durable(which) if durably else self.collection.find_one(which)
        return _load(stored) if stored else None

    def peek(self, code: str) -> Document | None:
        """Just enough to tell whether a request must wait."""
        return self.collection.find_one(code, ["version", "state.deadline"])

    def store(self, room: Room) -> bool:
        """Unless it has changed since it was read."""
        seats = [*room.seats, *room.former]
        document: Document = {
            "state": _dump(room),
            "owed": room.owed,
            "players": [seat.player for seat in seats if seat.player],
        }
        if not room.version or "rounds" in room.owed:
            document["expires"] = timezone.now() + KEPT
        if is_stored := self.swap(room.code, room.version, document):
            room.version += 1
        return is_stored

    def clear_owed(self, room: Room) -> None:
        """If a crash loses this, the rounds are only stored again, which a duplicate key stops."""
        self.collection.with_options(write_concern=UNJOURNALED).update_one(
            {"_id": room.code, "version": room.version}, {"$set": {"owed": []}}
        )
        room.owed = []

    def owing(self) -> list[str]:
        """A partial index holds just these."""
        return self.collection.distinct("_id", {"owed": {"$gt": ""}})

    def known_to(self, player: ObjectId) -> list[str]:
        return self.collection.distinct("_id", {"players": player})

    def seating(self, player: ObjectId) -> list[tuple[str, list[str]]]:
        """The rooms where the player sits, latest first, each with the other people's names."""
        which = {"players": player, "state.seats.player": player}
        parts = ["state.seats.player", "state.seats.name"]
        return [
            (
                room["_id"],
                [s["name"] for s in room["state"]["seats"] if s["player"] not in (None, player)],
            )
            for room in self.collection.find(which, parts, sort=[("expires", -1)])
        ]

    def versions(self, codes: list[str]) -> dict[str, int]:
        found = self.collection.find({"_id": {"$in": codes}}, ["version"])
        return {room["_id"]: room["version"] for room in found}


class StoredRoom(models.Model):
    code = models.CharField(primary_key=True, db_column="_id", max_length=_CODE_LENGTH)
    version = models.BigIntegerField(default=0)
    # MongoDB deletes it then.
    expires = models.DateTimeField()
    # The fields of a `Room`. Its outbox and its players stand apart, for their indexes.
    state = NestedField(default=dict)
    owed = NestedField(default=list)
    players = NestedField(default=list)

    objects = RoomManager()

    class Meta:
        verbose_name = "room"
        db_table = "rooms_room"
        ordering = ("-expires",)
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return f"Room {self.code}"


def _dump(room: Room) -> Document:
    deal = room.deal
    own = {name: part for name, part in vars(room).items() if name not in _KEPT_APART}
    return own | {
        "rules": house_rules.dump(room.rules),
        "seats": list(map(_dump_seat, room.seats)),
        "former": list(map(_dump_seat, room.former)),
        "shoe": room.shoe and room.shoe.dump(),
        "deal": deal and vars(deal) | {"stakes": list(map(vars, deal.stakes))},
    }


def _load(stored: Document) -> Room:
    state = stored["state"]
    room = Room(
        stored["_id"], version=stored["version"], owed=stored["owed"], **_known(Room, state)
    )
    room.rules = house_rules.load(ROOM, state["rules"])
    room.seats, room.former = ([*map(_load_seat, state[part])] for part in ("seats", "former"))
    if deal := state["deal"]:
        stakes = [Stake(**_known(Stake, stake)) for stake in deal["stakes"]]
        room.shoe = Shoe.load(state["shoe"])
        room.deal = Deal(**_known(Deal, deal | {"stakes": stakes}))
        room.round = room.deal.replay(room.shoe)
    return room


def _dump_seat(seat: RoomSeat) -> Document:
    return vars(seat) | {"chips": str(seat.chips)}


def _load_seat(stored: Document) -> RoomSeat:
    return RoomSeat(**_known(RoomSeat, stored | {"chips": Decimal(stored["chips"])}))


def _known(kind: Any, stored: Document) -> Document:
    """Without any fields that a later version added."""
    return {part.name: stored[part.name] for part in fields(kind) if part.name in stored}
