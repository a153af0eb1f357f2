"""Players who keep playing through faults, and note everything that the site acknowledges."""

import itertools
import json
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Self

from pymongo import MongoClient

from benchmarks.party import Party
from benchmarks.players import JSON, Admin, Browser, Player, State
from benchmarks.processes import Site, wait_until
from benchmarks.report import require

PLAYERS = 16
DELETABLE = "/admin/scores/round/?source__exact=reported&winner__exact=tie"


class Crowd:
    """Players, two rooms, a program that reports rounds, and an admin who deletes its ties."""

    def __init__(self, *sites: Site) -> None:
        self.sites, self.leaving = sites, threading.Event()
        tables = itertools.cycle(("classic", "simple", "casino"))
        self.players = [Player(sites[0].port, next(tables)) for _ in range(PLAYERS)]
        self.parties = [Party(sites[0].port, is_match=each) for each in (False, True)]
        self.admin = Admin(sites[0])
        # What was acknowledged: each round's winner by its id, and the reports that must stay.
        self.rounds: dict[str, str] = {}
        self.reports: list[str] = []
        self.statuses: Counter[int] = Counter()
        self.slowest = 0.0
        self.abandoned = False

    def __enter__(self) -> Self:
        self.pool = ThreadPoolExecutor(PLAYERS + len(self.parties) + 2)
        turns: list[Callable[[], None]] = [partial(self._play, player) for player in self.players]
        turns += [partial(self._report, Browser(self.sites[0].port)), self._delete]
        turns += [partial(party.play_round, self._send) for party in self.parties]
        self.running = [self.pool.submit(self._repeat, turn) for turn in turns]
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self.leaving.set()
        self.abandoned = bool(error)
        self.pool.shutdown()
        if not error:
            for thread in self.running:
                thread.result()

    def wait_for_play(self) -> None:
        """Until every player has moved on by themselves, and the admin has deleted once."""
        steps = [player.state["step"] + 1 for player in self.players]

        def all_moved() -> bool:
            for thread in self.running:
                if thread.done():
                    thread.result()
            return all(p.state["step"] > n for p, n in zip(self.players, steps, strict=True))

        wait_until(all_moved, "play to resume")
        wait_until(lambda: self.statuses[302], "the admin to delete rounds")

    def audit(self) -> str:
        site = self.sites[0]
        with MongoClient[Any](site.settings["MONGODB_URI"]) as client:
            database = client.get_default_database()
            stored = list(database.scores_round.find())
            ids = {session["key"]: session["_id"] for session in database.game_session.find()}
        solo = (r for r in stored if r["source"] == "played" and r["table"] != "room")
        played = {str(r["_id"]): r["winner"] for r in solo}
        lost, extra = self.rounds.items() - played.items(), played.items() - self.rounds.items()
        require(not (lost or extra), f"Rounds lost: {lost}. Stored but never shown: {extra}.")
        kept = [r["report_id"] for r in stored if r["report_id"] and r["winner"] != "tie"]
        require(sorted(kept) == sorted(self.reports), "Each report is stored once.")

        def rounds_of(browser: Browser) -> list[dict[str, Any]]:
            return [r for r in stored if r["player"] == ids[browser.cookies["sessionid"]]]

        in_rooms = sum(party.audit(rounds_of) for party in self.parties)
        for player in self.players:
            own = rounds_of(player)
            require(
                player.state == player.other_tab(site.port).look(), "Each seat is as last seen."
            )
            moves = sum(1 + len(r["actions"]) for r in own)
            require(moves == player.state["step"], "Each action is in exactly one round.")
            if "chips" in player.state:
                net = sum(r["net"] for r in own)
                require(player.state["chips"] == 1000 + net, "The chips follow the rounds.")
        wins = Counter(r["winner"] for r in stored)
        recount = {"dealer": wins["dealer"], "player": wins["player"], "ties": wins["tie"]}
        require(json.loads(Browser(site.port).fetch("/score")) == recount, "/score is the recount.")
        require(site.manage("recount").returncode == 0, "`recount` agrees.")
        require(self.statuses.keys() <= {200, 201, 302, 409, 503}, f"Statuses: {self.statuses}")
        return (
            f"{sum(player.state['step'] for player in self.players):,} actions, {len(played):,} "
            f"rounds, {in_rooms:,} in rooms and {len(kept):,} reports, none lost or doubled; "
            f"{self.statuses[503]:,} "
            f"answers were 503; the slowest answer took {self.slowest:.1f} s"
        )

    def _repeat(self, turn: Callable[[], None]) -> None:
        while not self.leaving.is_set():
            turn()

    def _send(self, browser: Browser, path: str, form: str | None = None) -> tuple[int, bytes]:
        """To each site in turn. The status is 0 where no answer came."""
        ports = [site.port for site in self.sites]
        browser.port = ports[(ports.index(browser.port) + 1) % len(ports)]
        start = time.monotonic()
        require(not self.abandoned, "The drill ran to its end.")
        try:
            status, body = browser.request(path, form, JSON)
        except OSError:
            status, body = 0, b""
        else:
            self.statuses[status] += 1
            self.slowest = max(self.slowest, time.monotonic() - start)
        if status in (0, 503):
            time.sleep(0.1)
        return status, body

    def _play(self, player: Player) -> None:
        """One round. An action with no clear answer is sent again, as a person would."""
        while True:
            step = player.state["step"]
            status, body = self._send(player, *player.move(player.choose()))
            if status in (200, 409):
                state: State = json.loads(body) if status == 200 else json.loads(body)["state"]
                require(state["step"] == step + 1, "No acknowledged action is lost or repeated.")
                player.state = state
                if state["phase"] == "over":
                    self.rounds[state["round"]] = state["winner"]
                    return

    def _report(self, browser: Browser) -> None:
        winner, id_ = random.choice(["dealer", "tie"]), random.randbytes(8).hex()
        body = json.dumps({"winner": winner, "hand": [], "id": id_})
        while self._send(browser, "/score", body)[0] not in (200, 201):
            pass
        if winner != "tie":
            self.reports.append(id_)

    def _delete(self) -> None:
        form = (
            f"action=delete_selected&select_across=1&index=0&post=yes&_selected_action={'0' * 24}"
        )
        self.admin.cookies.pop("messages", None)
        self._send(self.admin, DELETABLE, form)
        time.sleep(0.2)
