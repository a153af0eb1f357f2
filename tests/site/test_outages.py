import signal

import pytest
import requests
from pymongo.errors import ServerSelectionTimeoutError

from benchmarks.players import Player
from benchmarks.processes import Mongod, Site, wait_until
from blackjack_site import outages


def test_a_killed_or_frozen_database_gives_503s_and_then_play_resumes(data_dir):
    def assert_unavailable():
        for path in ("/healthz", "/score", "/", "/admin/"):
            response = requests.get(site.url + path, cookies=player.cookies)
            assert (response.status_code, response.headers["Retry-After"]) == (503, "2")
            assert "database is unavailable" in response.text

    def assert_back():
        wait_until(lambda: requests.get(f"{site.url}/healthz").ok, "the site to recover")
        assert player.look() == state

    mongod = Mongod(data_dir / "db")
    with mongod, Site(data_dir, workers=1, MONGODB_URI=f"mongodb://{mongod.address}") as site:
        player = Player(site.port, "classic")
        state = player.act("deal")
        mongod.process.send_signal(signal.SIGSTOP)
        try:
            assert_unavailable()
        finally:
            mongod.process.send_signal(signal.SIGCONT)
        assert_back()
        mongod.kill()
        assert_unavailable()
        mongod.start()
        assert_back()
    assert "Can't reach MongoDB" in site.log.read_text()
    assert "Traceback" not in site.log.read_text()


def test_one_slow_query_is_no_outage(data_dir):
    mongod = Mongod(data_dir / "db", "--setParameter=enableTestCommands=1")
    uri = f"mongodb://{mongod.address}"
    with mongod, Site(data_dir, workers=1, MONGODB_URI=uri) as site, mongod.client() as client:
        player = Player(site.port, "classic")
        slow = {"namespace": "blackjack.scores_tally", "failCommands": ["find"]}
        slow |= {"blockConnection": True, "blockTimeMS": 3500}
        client.admin.command("configureFailPoint", "failCommand", mode={"times": 1}, data=slow)
        status, body = player.request("/score")
        assert (status, b"too long" in body) == (503, True)
        assert player.act("deal")["step"] == 1
    assert "Can't reach" not in site.log.read_text()


@pytest.mark.parametrize(("method", "by_itself"), [("get", True), ("post", False)])
def test_a_form_that_met_an_outage_is_not_sent_again_by_itself(rf, method, by_itself):
    request = getattr(rf, method)("/account/password/", {"password": "typed"})
    page = outages.answer(request, ServerSelectionTimeoutError("down")).text
    assert ("by itself" in page, 'value="typed"' in page) == (by_itself, not by_itself)
