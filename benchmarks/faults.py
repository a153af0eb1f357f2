"""python -m benchmarks.faults: kill real processes under load, then check that nothing was lost."""

import random
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks import with_django  # noqa: F401
from benchmarks.crowd import Crowd
from benchmarks.merges import kill_during_merges
from benchmarks.players import Browser
from benchmarks.processes import Mongod, Process, Site, wait_until
from benchmarks.report import require

KILLS = 20
FAILOVERS = 3
OUTAGE_SECONDS = 12
ANSWER_SECONDS = 5
# Long enough for two retries, and too short for a primary to notice that it is alone.
ALONE_SECONDS = 8
# The servers of one site share a key, or an admin's login would hold on only one of them.
SECRET_KEY = "the same on every server"


def kill_again_and_again(victim: Process, site: Site) -> str:
    with Crowd(site) as crowd:
        for _ in range(KILLS):
            crowd.wait_for_play()
            time.sleep(random.random())
            victim.kill()
            victim.start()
        crowd.wait_for_play()
    return crowd.audit()


def long_outage(mongod: Mongod, site: Site) -> str:
    with Crowd(site) as crowd:
        crowd.wait_for_play()
        mongod.kill()
        back = time.monotonic() + OUTAGE_SECONDS
        while (start := time.monotonic()) < back:
            require(Browser(site.port).request("/healthz")[0] == 503, "/healthz gives a 503.")
            crowd.slowest = max(crowd.slowest, time.monotonic() - start)
            time.sleep(0.2)
        mongod.start()
        crowd.wait_for_play()
    return _audit_with_times(crowd)


def failover(folder: Path, *, rollback: bool = False) -> str:
    """With `rollback`, the primary first takes writes alone, which the next one never sees."""
    with ExitStack() as stack:
        members = [stack.enter_context(Mongod(folder / n, "--replSet=drill")) for n in "abc"]
        hosts = [{"_id": n, "host": member.address} for n, member in enumerate(members)]
        with members[0].client() as client:
            client.admin.command("replSetInitiate", {"_id": "drill", "members": hosts})

        def primary() -> Mongod | None:
            return next((m for m in members if m.hello()["isWritablePrimary"]), None)

        wait_until(primary, "a primary")
        uri = f"mongodb://{','.join(m.address for m in members)}/drill?replicaSet=drill"
        sites = [
            stack.enter_context(Site(folder, workers=1, MONGODB_URI=uri, SECRET_KEY=SECRET_KEY))
            for _ in range(2)
        ]
        with Crowd(*sites) as crowd:
            for _ in range(FAILOVERS):
                crowd.wait_for_play()
                time.sleep(2)
                victim = primary()
                assert victim
                away = [member for member in members if rollback and member is not victim]
                for member in away:
                    member.kill()
                time.sleep(ALONE_SECONDS * rollback)
                victim.kill()
                for member in away:
                    member.start()
                crowd.wait_for_play()
                victim.start()
                wait_until(
                    lambda: sum(m.hello()["secondary"] for m in members) == 2, "it to rejoin"
                )
            crowd.wait_for_play()
        return _audit_with_times(crowd)


def _audit_with_times(crowd: Crowd) -> str:
    require(crowd.slowest < ANSWER_SECONDS, f"Answers come in time: {crowd.slowest:.1f} s.")
    return crowd.audit()


def main(folder: Path) -> None:
    with Mongod(folder / "mongod") as mongod:
        for name in ("web server", "mongod"):
            with Site(folder, MONGODB_URI=f"mongodb://{mongod.address}/merges-{name[:3]}") as site:
                found = kill_during_merges(mongod if name == "mongod" else site, site)
                print(f"Merges, with the {name} killed in each:", found, flush=True)
        with Site(folder, MONGODB_URI=f"mongodb://{mongod.address}/web") as site:
            print(f"Web server killed {KILLS} times:", kill_again_and_again(site, site), flush=True)
        with Site(folder, MONGODB_URI=f"mongodb://{mongod.address}/database") as site:
            print(f"mongod killed {KILLS} times:", kill_again_and_again(mongod, site), flush=True)
        with Site(folder, MONGODB_URI=f"mongodb://{mongod.address}/outage") as site:
            print(f"mongod down for {OUTAGE_SECONDS} s:", long_outage(mongod, site), flush=True)
    print(f"Two web servers, primary killed {FAILOVERS} times:", failover(folder), flush=True)
    print("The same, its secondaries killed first:", failover(folder / "rollback", rollback=True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
