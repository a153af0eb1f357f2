"""python -m benchmarks [odds] [rates] [memory] [start] [scale] [isolation]"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import django

# As in the site's workers. NumPy reads this when it is imported.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["DJANGO_SETTINGS_MODULE"] = "blackjack_site.test_settings"
django.setup()

from benchmarks import isolation, odds, report, scale, throughput  # noqa: E402
from benchmarks.processes import Mongod  # noqa: E402

PARTS = {
    "odds": lambda folder, uri: odds.run(),
    "rates": throughput.rates,
    "memory": throughput.memory,
    "start": throughput.start,
    "scale": scale.run,
    "isolation": isolation.run,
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
