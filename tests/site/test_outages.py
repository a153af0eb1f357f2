import signal

import requests

from benchmarks.players import Player
from benchmarks.processes import Mongod, Site, wait_until


def test_a_killed_or_frozen_database_gives_503s_and_then_play_resumes(data_dir):
    def assert_away():
        for path in ("/healthz", "/score", "/", "/admin/"):
            response = requests.get(site.url + path, cookies=player.cookies)
            assert (response.status_code, response.headers["Retry-After"]) == (503, "2")
            assert "database is away" in response.text

    def assert_back():
        wait_until(lambda: requests.get(f"{site.url}/healthz").ok, "the site to recover")
        assert player.look() == state

    mongod = Mongod(data_dir / "db")
    with mongod, Site(data_dir, workers=1, MONGODB_URI=f"mongodb://{mongod.address}") as site:
        player = Player(site.port, "classic")
        state = player.act("deal")
        mongod.process.send_signal(signal.SIGSTOP)
        try:
            assert_away()
        finally:
            mongod.process.send_signal(signal.SIGCONT)
        assert_back()
        mongod.kill()
        assert_away()
        mongod.start()
        assert_back()
    assert "Can't reach MongoDB" in site.log.read_text()
    assert "Traceback" not in site.log.read_text()
