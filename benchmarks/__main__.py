"""python -m benchmarks [PART ...]"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import with_django  # noqa: F401

# isort: split
from benchmarks import (
    classroom,
    counting,
    daily,
    drill,
    isolation,
    learner,
    odds,
    report,
    rooms,
    scale,
    simulator,
    throughput,
    usage,
)
from benchmarks.processes import Mongod

PARTS: dict[str, Callable[[Path, str], None]] = {
    "odds": lambda folder, uri: odds.run(),
    "rates": throughput.rates,
    "memory": throughput.memory,
    "start": throughput.start,
    "scale": scale.run,
    "isolation": isolation.run,
    "classroom": classroom.run,
    "rooms": rooms.run,
    "usage": usage.run,
    "learner": lambda folder, uri: learner.run(),
    "drill": drill.run,
    "daily": daily.run,
    "counting": lambda folder, uri: counting.run(),
    "simulator": lambda folder, uri: simulator.run(folder),
}

parser = argparse.ArgumentParser(description="Measure the site, and compare it with its targets.")
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
chosen = parser.parse_args().parts or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    parser.error(f"there is no part named {min(unknown)}")

with tempfile.TemporaryDirectory() as folder, Mongod(Path(folder, "mongod")) as mongod:
    for name in chosen:
        PARTS[name](Path(folder), f"mongodb://{mongod.address}")
sys.exit(f"Missed: {'; '.join(report.missed)}" if report.missed else 0)
