"""Sites that are stocked with rounds and players."""

import functools
import itertools
import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from bson import ObjectId
from pymongo import MongoClient

from benchmarks.players import Admin, Player
from benchmarks.processes import Site
from blackjack.rules import TABLES
from common.mongo import Document
from game import records
from game.seat import Seat

OWN_ROUNDS = 200


class Stocked:
    """A running site with `size` rounds from the last year, and an account for each hundred."""

    def __init__(self, site: Site, size: int) -> None:
        self.site, self.admin, self.player = site, Admin(site), Player(site.port, "classic")
        self.database = MongoClient[Any](site.settings["MONGODB_URI"]).get_default_database()
        self.reviewer = self._add_player(iter(_own_rounds()), OWN_ROUNDS, "reviewer")
        self.accounts = self._add_accounts(size // 100)
        self._insert(itertools.cycle(played(5000)), size - OWN_ROUNDS, self.accounts)

    def add_player(self, rounds: int, name: str = "") -> Player:
        """With a name, one who is signed in."""
        return self._add_player(played(rounds), rounds, name)

    def _add_player(self, rounds: Iterator[Document], count: int, name: str) -> Player:
        player = Player(self.site.port, "classic")
        session = self.database.game_session.find_one({"key": player.cookies["sessionid"]})
        assert session
        self._insert(rounds, count, [session["_id"]])
        if name:
            player.enter("signup", name)
        return player

    def multiply(self, name: str, times: int) -> None:
        """An account's rounds, with their grades, which would take minutes to work out again."""
        (id_,) = self.database.players_account.distinct("_id", {"name": name})
        rounds = list(self.database.scores_round.find({"player": id_}, {"summed": 0}))
        self._insert(itertools.cycle(rounds), (times - 1) * len(rounds), [id_])

    def _add_accounts(self, count: int) -> list[ObjectId]:
        """Copies of the reviewer's, since a sign-up hashes a password."""
        users, accounts, games = (
            self.database[name] for name in ("auth_user", "players_account", "game_session")
        )
        user, account = users.find_one({"username": "reviewer"}), accounts.find_one()
        assert user and account  # noqa: PT018
        game = games.find_one(account["_id"]) or {}
        each = [(ObjectId(), 10**6 + n, f"player {n}") for n in range(count)]
        users.insert_many(user | {"_id": id_, "id": pk, "username": name} for id_, pk, name in each)
        games.insert_many(game | {"_id": id_, "key": str(id_), "owner": pk} for id_, pk, _ in each)
        accounts.insert_many(
            account | {"_id": id_, "user_id": pk, "name": name, "folded_name": name}
            for id_, pk, name in each
        )
        return [id_ for id_, _, _ in each]

    def _insert(self, rounds: Iterator[Document], count: int, players: list[ObjectId]) -> None:
        now, gap = datetime.now(UTC), timedelta(days=365) / count
        documents = (
            next(rounds)
            | {"_id": ObjectId(), "played_at": now - gap * (count - n), "counted": True}
            | {"player": players[n % len(players)], "source": "played" if n % 50 else "reported"}
            for n in range(count)
        )
        while batch := list(itertools.islice(documents, 10_000)):
            self.database.scores_round.insert_many(batch)
        self.site.manage("recount", "--repair").check_returncode()


@functools.cache
def _own_rounds() -> list[Document]:
    """The same on every site, since a replay's time depends on its cards."""
    return list(played(OWN_ROUNDS))


def played(count: int) -> Iterator[Document]:
    """Rounds of random play, at each table in turn."""
    rng, seats = random.Random(21), [Seat.new(rules) for rules in TABLES.values()]
    for n in range(count):
        seat = seats[n % len(seats)]
        seat = (seat.move("rebuy") if seat.chips < 1 else seat).deal(bet=1, player_seed="seed")
        while seat.round and not seat.round.over:
            seat = seat.move(rng.choice(seat.round.legal))
        seats[n % len(seats)] = seat
        document = records.record(ObjectId(), seat).as_document()
        assert seat.shoe
        document["shuffle"]["server_seed"] = seat.shoe.server_seed
        yield document
