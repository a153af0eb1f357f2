"""The simulator's speed, beside an open simulator from npm, and its memory."""

import os
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path

import blackjack
from benchmarks import report
from benchmarks.processes import ROOT, environment

_RIVAL = "@blackjacktrainer/blackjack-simulator"
_ROUNDS, _RIVALS_ROUNDS = 200_000_000, 5_000_000
# Its default strategy is Hi-Lo with 22 indices. It counts each half of a split as a round.
_SCRIPT = f"""
globalThis.self = globalThis;
const {{ Simulator }} = require("{_RIVAL}");
const simulator = new Simulator({{ hands: {_RIVALS_ROUNDS}, deckCount: 6, hitSoft17: false }});
const start = performance.now();
console.log((1000 * simulator.run().handsPlayed) / (performance.now() - start));
"""


def run(folder: Path) -> None:
    print(f"The simulator, with six decks, Hi-Lo and indices, against {_RIVAL}")
    install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", str(folder)]
    subprocess.run([*install, f"{_RIVAL}@0.34.0"], check=True)
    blackjack.simulate(blackjack.casino_rules(), rounds=1)  # It is compiled once.
    turns = [(_rivals_rate(folder), _rate(jobs=1), _rate(jobs=2)) for _ in range(3)]
    rival, one, two = (statistics.median(rates) / 1e6 for rates in zip(*turns, strict=True))
    detail = f"{one:.1f} million rounds a second, against {rival:.2f}"
    report.ratio("on one core, times its rate", one / rival, detail, least=10)
    report.ratio("on two cores, against one", two / one, f"{two:.1f} million", least=1.7)
    few, many = (_peak_megabytes(folder, rounds) for rounds in ("1e7", "1e9"))
    report.ratio("memory for 1e9 rounds, against 1e7", many / few, f"{many:.0f} MB", most=1.05)


def _rivals_rate(folder: Path) -> float:
    return float(subprocess.check_output(["node", "--eval", _SCRIPT], cwd=folder))


def _rate(jobs: int) -> float:
    rules = blackjack.casino_rules()
    return _ROUNDS / report.timed(partial(blackjack.simulate, rules, rounds=_ROUNDS, jobs=jobs))


def _peak_megabytes(folder: Path, rounds: str) -> float:
    command = [sys.executable, str(ROOT / "manage.py"), "simulate", "--rounds", rounds]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=environment(folder), stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    report.require(status == 0, "the simulator finishes")
    return usage.ru_maxrss / 1024
