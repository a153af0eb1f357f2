"""The same requests with a thousand rounds stored, and with a million."""

import re
import time
import urllib.request
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from benchmarks import report, throughput
from benchmarks.players import Player
from benchmarks.processes import Site
from benchmarks.stock import OWN_ROUNDS, Stocked

SMALL, LARGE = 1000, 1_000_000
MANY_OWN_ROUNDS = 100_000
LIST, PLAYERS = "/admin/scores/round/", "/admin/players/account/"
REVIEWS = {
    "review": "/review/",
    "review of a table": "/review/?table=casino",
    "review of a month": "/review/?period=month",
    "review of mistakes": "/review/?only=mistakes",
    "review of mistakes at a table": "/review/?only=mistakes&table=simple",
    "review of public replays": "/review/?only=public",
}


def run(folder: Path, uri: str) -> None:
    print(f"Time with {LARGE:,} rounds and {LARGE // 100:,} players, against {SMALL:,} rounds")
    sites = [Site(folder, workers=1, MONGODB_URI=f"{uri}/{name}") for name in ("small", "large")]
    with sites[0], sites[1]:
        small, large = Stocked(sites[0], SMALL), Stocked(sites[1], LARGE)
        large.database.client.admin.command("fsync")

        def compare(name: str, most: float, n: int, call: Callable[[Stocked], object]) -> None:
            report.compare(name, partial(call, small), partial(call, large), times=n, most=most)

        compare("GET /score", 1.5, 500, lambda s: s.player.fetch("/score"))
        compare("an action", 1.5, 500, lambda s: s.player.act(s.player.choose()))
        week = (datetime.now(UTC) - timedelta(days=7)).strftime("%Y-%m-%d+00:00:00%%2B00:00")
        for name, path in {
            "first page": LIST,
            "filter by winner": f"{LIST}?winner__exact=tie",
            "filter by table": f"{LIST}?table__exact=simple",
            "filter by source": f"{LIST}?source__exact=reported",
            "filter by date": f"{LIST}?played_at__gte={week}",
            "filter by player": LIST + "?player={player}",
            "search for a card": f"{LIST}?q=KH",
            "search for a rank": f"{LIST}?q=K",
            "search for a name": f"{LIST}?q=player+7",
            "overview": f"{LIST}overview/",
            "players": PLAYERS,
            "search of players": f"{PLAYERS}?q=review",
            "a player": PLAYERS + "{player}/change/",
            "users": "/admin/auth/user/",
        }.items():
            compare(f"admin: {name}", 3, 40, partial(_admin_page, path))
        for name, path in (REVIEWS | {"account": "/account/"}).items():
            compare(f"a player's {name}", 3, 40, partial(_own_page, path))
        replays = (partial(s.player.fetch, _replay(s)) for s in (small, large))
        report.compare("a public replay", *replays, times=40, most=3)
        _long_history(large)
        compare("admin: players, with that one", 3, 40, partial(_admin_page, PLAYERS))
        _signed_in(large)
        _export(large)


def _admin_page(path: str, stocked: Stocked) -> None:
    stocked.admin.fetch(path.format(player=stocked.accounts[0]))


def _own_page(path: str, stocked: Stocked) -> None:
    stocked.reviewer.fetch(path)


def _replay(stocked: Stocked) -> str:
    (round_id, *_) = re.findall(r"/review/(\w{24})/", stocked.reviewer.fetch("/review/").decode())
    stocked.reviewer.request(f"/review/{round_id}/share/", "public=on")
    page = stocked.reviewer.fetch(f"/review/{round_id}/").decode()
    return str(re.findall(r"/replay/[\w-]+/", page)[0])


def _long_history(stocked: Stocked) -> None:
    print(f"A player with {MANY_OWN_ROUNDS:,} rounds, against one with {OWN_ROUNDS}")
    player = stocked.add_player(MANY_OWN_ROUNDS // 10, "regular")
    _until_graded("review, while grading a tenth", player)
    stocked.multiply("regular", 10)
    _until_graded("review, while adding up the rest", player)
    for name, path in (REVIEWS | {"table": "/"}).items():
        few, many = (partial(each.fetch, path) for each in (stocked.reviewer, player))
        report.compare(name, few, many, times=40, most=3)
    times = [report.timed(partial(player.fetch, "/review/?page=5000")) for _ in range(30)]
    report.figure("the review's last page", report.latency(times))


def _until_graded(name: str, player: Player) -> None:
    times, page = [], b"Grade more"
    while b"Grade more" in page:
        start = time.perf_counter()
        page = player.fetch("/review/")
        times.append(time.perf_counter() - start)
    report.figure(name, f"{report.latency(times)}; all in {sum(times):.0f} s")


def _signed_in(stocked: Stocked) -> None:
    print("A signed-in player, against a guest")
    for name, step_of in (("JSON", throughput.json_step), ("HTML", throughput.html_step)):
        guest, member = (Player(stocked.site.port, "classic") for _ in range(2))
        member.enter("signup", name)
        report.compare(
            f"an action, as {name}", step_of(guest), step_of(member), times=1500, most=1.25
        )


def _export(stocked: Stocked) -> None:
    print("CSV export of every round")
    cookie = {"Cookie": f"admin_sessionid={stocked.admin.cookies['admin_sessionid']}"}
    request = urllib.request.Request(f"{stocked.site.url}{LIST}export/", headers=cookie)
    start, before, samples = time.monotonic(), stocked.site.worker_megabytes(), []
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as lines:
        for rows, _ in enumerate(lines):
            if rows % 20_000 == 10_000:
                samples.append(stocked.site.worker_megabytes())
    if rows != stocked.database.scores_round.count_documents({}):
        raise RuntimeError(f"The export ended after {rows} rows.")
    detail = (
        f"{before:.0f} MB before, {max(samples):.0f} MB at most; "
        f"{rows:,} rows in {time.monotonic() - start:.0f} s"
    )
    report.ratio("peak memory, against before", max(samples) / before, detail, most=1.1)
