"""On a replica set, nothing is acknowledged that a failover could still undo."""

import json
import signal

import pytest

from benchmarks.players import JSON, Browser, Player
from benchmarks.processes import Mongod, Site, wait_until
from tests.support.races import at_once

REPORT = json.dumps({"winner": "tie", "id": "only on the primary"})


def test_what_only_the_primary_holds_is_not_acknowledged(data_dir):
    primary, secondary = (Mongod(data_dir / name, "--replSet=pair") for name in "ab")
    with primary, secondary, primary.client() as client:
        members = [{"_id": 0, "host": primary.address}, {"_id": 1, "host": secondary.address}]
        # The primary mustn't step down while the secondary is stopped.
        config = {"_id": "pair", "members": members, "settings": {"electionTimeoutMillis": 600_000}}
        client.admin.command("replSetInitiate", config)
        wait_until(lambda: client.admin.command("replSetStepUp"), "a primary")
        wait_until(lambda: primary.hello()["isWritablePrimary"], "it to take writes")
        uri = f"mongodb://{primary.address}/pair?replicaSet=pair"
        with Site(data_dir, workers=1, MONGODB_URI=uri) as site:
            player, program = Player(site.port, "simple"), Browser(site.port)
            tab = player.other_tab(site.port)

            def statuses():
                wait_until(lambda: Browser(site.port).request("/healthz")[0] == 200, "the site")
                replies = at_once(
                    lambda: program.request("/score", REPORT),
                    lambda: player.request(*player.move("deal"), JSON),
                    lambda: tab.request(tab.url, headers=JSON),
                )
                return [status for status, _ in replies]

            secondary.process.send_signal(signal.SIGSTOP)
            try:
                assert statuses()[:2] == [503, 503]
                assert client.pair.scores_round.count_documents({"winner": "tie"}) == 1
                assert client.pair.game_session.find_one()["seats"]["simple"]["step"] == 1
                assert statuses() == [503, 503, 503]
            finally:
                secondary.process.send_signal(signal.SIGCONT)
            wait_until(lambda: statuses() == [200, 409, 200], "the writes to be acknowledged")
        # A member that is asked to stop first waits 15 s for its clients.
        at_once(primary.kill, secondary.kill)


@pytest.mark.parametrize("code", [50, 100], ids=["out of time", "too few members"])
def test_a_duplicate_does_not_hide_a_failed_wait_for_other_members(data_dir, code):
    mongod = Mongod(data_dir / "db", "--setParameter=enableTestCommands=1")
    uri = f"mongodb://{mongod.address}"
    with mongod, Site(data_dir, workers=1, MONGODB_URI=uri) as site, mongod.client() as client:
        program = Browser(site.port)
        assert program.request("/score", REPORT)[0] == 201
        fail = {"namespace": "blackjack.scores_round", "failCommands": ["insert"]}
        fail |= {"writeConcernError": {"code": code, "errmsg": "no majority"}}
        client.admin.command("configureFailPoint", "failCommand", mode={"times": 1}, data=fail)
        assert program.request("/score", REPORT)[0] == 503
        wait_until(lambda: program.request("/score", REPORT)[0] == 200, "the repeat to be known")
