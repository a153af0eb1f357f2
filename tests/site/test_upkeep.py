"""What a running site does with no request to prompt it."""

from bson import ObjectId
from pymongo import MongoClient

from benchmarks.players import Player
from benchmarks.processes import Mongod, Site, wait_until
from tests.support.factories import RoundFactory


def test_it_stores_what_a_crash_left_owing_and_folds_an_import(data_dir):
    mongod = Mongod(data_dir / "db")
    uri = f"mongodb://{mongod.address}/upkeep"
    site = Site(data_dir, MONGODB_URI=uri)
    with mongod, site, MongoClient(uri) as client:
        rounds = client.upkeep.scores_round
        lost = ObjectId(Player(site.port, "classic").play_round()["round"])
        site.kill()
        rounds.delete_one({"_id": lost})
        client.upkeep.game_session.update_one({}, {"$set": {"seats.classic.owed": ["round"]}})
        imported = RoundFactory.build().as_document()
        rounds.insert_many(imported | {"_id": ObjectId()} for _ in range(41_000))
        site.start()
        wait_until(lambda: rounds.find_one(lost), "the round to be stored")
        wait_until(lambda: rounds.count_documents({"counted": None}) < 500, "the backlog to clear")
        assert sum(client.upkeep.scores_tally.find_one()["wins"].values()) > 40_500
    assert "Traceback" not in site.log.read_text()
