"""The fault drill for signing in: a process is killed while a guest's rounds are being moved."""

import contextlib
import itertools
import random
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from bson import ObjectId
from pymongo import MongoClient
from pymongo.database import Database

from benchmarks.players import Player
from benchmarks.processes import Process, Site, wait_until
from benchmarks.report import require
from benchmarks.stock import played

KILLS = 10
GUESTS_ROUNDS = 5000


def kill_during_merges(victim: Process, site: Site) -> str:
    ada = _at_a_decision(Player(site.port, "casino"))
    ada.enter("signup", "ada")
    with MongoClient[Any](site.settings["MONGODB_URI"]) as client, ThreadPoolExecutor() as pool:
        database = client.get_default_database()
        (account,) = database.players_account.distinct("_id")
        owed, halfway = set(database.scores_round.distinct("_id")), 0
        for _ in range(KILLS):
            guest = _at_a_decision(Player(site.port, "casino"))
            guests_id = _stock(database, guest)
            owed |= {
                *database.scores_round.distinct("_id", {"player": guests_id}),
                ObjectId(guest.state["round"]),
            }
            signing_in = pool.submit(_try_to_sign_in, guest)
            wait_until(lambda: database.game_session.find_one({"closed": True}), "the merge")
            time.sleep(random.random() / 5)
            left = database.scores_round.count_documents({"player": guests_id})
            victim.kill()
            halfway += 0 < left < GUESTS_ROUNDS
            signing_in.result()
            victim.start()
            wait_until(lambda guest=guest: _try_to_sign_in(guest), "a sign-in")  # type: ignore[misc]
            wait_until(lambda: not database.game_session.find_one({"closed": True}), "its end")
            require(guest.look() == ada.state, "The account's chips and hand are as they were.")
        stored = {round_["_id"]: round_["player"] for round_ in database.scores_round.find()}
    require(stored == dict.fromkeys(owed, account), "The account has each round, and no other.")
    require(site.manage("recount").returncode == 0, "`recount` agrees.")
    require(halfway, "Some kills came with only a part of the rounds moved.")
    return f"{len(owed):,} rounds, none lost or doubled; {halfway} kills came halfway through"


def _at_a_decision(player: Player) -> Player:
    player.play_round()
    while player.act("deal")["phase"] == "over":
        pass
    return player


def _stock(database: Database[Any], guest: Player) -> ObjectId:
    (id_,) = database.game_session.distinct("_id", {"key": guest.cookies["sessionid"]})
    rounds = itertools.islice(itertools.cycle(played(100)), GUESTS_ROUNDS)
    database.scores_round.insert_many(each | {"_id": ObjectId(), "player": id_} for each in rounds)
    return ObjectId(id_)


def _try_to_sign_in(guest: Player) -> bool:
    with contextlib.suppress(OSError, RuntimeError):
        guest.enter("login", "ada")
        return True
    return False
