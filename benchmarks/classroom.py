"""A class behind one address, on a site that has just started with its default settings."""

import os
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks import report
from benchmarks.players import PASSWORD, Player
from benchmarks.processes import Site
from tests.support.races import at_once

PUPILS = 60

# Given a pupil and their name, it gives the status that they got.
Step = Callable[[Player, str], int]


def run(folder: Path, uri: str) -> None:
    print(f"{PUPILS} people at one address, who all do each thing at once, on a cold site")
    steps: dict[str, tuple[Step, int]] = {
        "open Learn": (partial(_open, "/learn/"), 200),
        "open Strategy": (partial(_open, "/strategy/"), 200),
        "try a weak password": (partial(_send, "signup", "password"), 400),
        "try another": (partial(_send, "signup", "12345678"), 400),
        "sign up": (partial(_send, "signup", PASSWORD), 200),
        "sign out": (partial(_send, "logout", ""), 303),
        "sign in": (partial(_send, "login", PASSWORD), 303),
        "play a round and open Review": (_review, 200),
        "open the drill": (partial(_open, "/learn/drill/"), 200),
        "open the Hi-Lo indices": (partial(_open, "/strategy/indices/"), 200),
    }
    workers = min(os.cpu_count() or 1, 4)
    with Site(folder, workers=workers, MONGODB_URI=f"{uri}/classroom", RATE_LIMITS="") as site:
        pupils = [Player(site.port, "casino") for _ in range(PUPILS)]
        for name, (step, wanted) in steps.items():
            start = time.monotonic()
            calls = (partial(step, pupil, f"pupil{n}") for n, pupil in enumerate(pupils))
            statuses = Counter(at_once(*calls))
            detail = f"the last after {time.monotonic() - start:.1f} s; statuses {dict(statuses)}"
            report.ratio(f"{name}: share served", statuses[wanted] / PUPILS, detail, least=1)


def _open(path: str, pupil: Player, name: str) -> int:
    return pupil.request(path)[0]


def _send(page: str, password: str, pupil: Player, name: str) -> int:
    return pupil.request(f"/account/{page}/", f"username={name}&password={password}")[0]


def _review(pupil: Player, name: str) -> int:
    pupil.look()
    pupil.play_round()
    return _open("/review/", pupil, name)
