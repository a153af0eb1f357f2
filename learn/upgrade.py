"""Format 2 kept a player's rules twice: in Learn, and at the Custom table."""

from django.db import DEFAULT_DB_ALIAS

from blackjack import house_rules
from blackjack.rules import CASINO
from common.mongo import collection


def make_one_game(using: str = DEFAULT_DB_ALIAS) -> None:
    """Learn's rules become the session's game, or else the Custom table's. No seat changes.

    Learn's rules are those picked there, or the Casino's for one who took its test without picking.
    """
    sessions, learners = collection("game_session", using), collection("learn_learner", using)
    for learner in learners.find({"table": {"$nin": [None, {}]}}, ["table"]):
        sessions.update_one({"_id": learner["_id"]}, {"$set": {"game": learner["table"]}})
        learners.update_one({"_id": learner["_id"]}, {"$unset": {"table": ""}})
    usual = house_rules.to_fields(CASINO)
    changed = [{f"seats.custom.rules.{name}": {"$nin": [None, usual[name]]}} for name in usual]
    for session in sessions.find(
        {"game": {"$in": [None, {}]}, "$or": changed}, ["seats.custom.rules"]
    ):
        was_tested = learners.find_one({"_id": session["_id"], "result.rules": usual}, ["_id"])
        game = usual if was_tested else session["seats"]["custom"]["rules"]
        sessions.update_one({"_id": session["_id"]}, {"$set": {"game": game}})
