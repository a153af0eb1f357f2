"""`manage.py test` hands over to pytest, so both run the same tests."""

import os
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core.management import CommandError

# For a run of every test. Each process has its own MongoDB, and spends much of its time waiting.
_PROCESSES = min((os.cpu_count() or 1) + 1, 4)


class PytestRunner:
    def __init__(
        self,
        verbosity: int = 1,
        failfast: bool = False,
        keyword: str = "",
        parallel: int | None = None,
        **_: Any,
    ) -> None:
        self.options = [f"--verbosity={verbosity - 1}", "-k", keyword, *["-x"] * failfast]
        self.keyword, self.parallel = keyword, parallel

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        parser.add_argument("-k", dest="keyword", default="", help="Run tests that match this.")
        parser.add_argument("--parallel", type=int, metavar="N", help="Use N processes.")

    def run_tests(self, labels: Sequence[str]) -> int:
        if not (settings.BASE_DIR / "tests").is_dir():
            raise CommandError("The tests are not installed. Run them in a checkout.")
        command = [sys.executable, "-m", "pytest", *self.options, *map(_path, labels)]
        processes = self.parallel or (1 if labels or self.keyword else _PROCESSES)
        if processes > 1:
            command += [f"--numprocesses={processes}", "--dist=worksteal"]
        return subprocess.call(command, cwd=settings.BASE_DIR)


def _path(label: str) -> str:
    """`game`, `tests.game.test_table` and `tests/game/test_table.py` all name tests."""
    dotted = settings.BASE_DIR.joinpath("tests", *label.removeprefix("tests.").split("."))
    found = (path for path in (dotted, dotted.with_suffix(".py")) if path.exists())
    return str(next(found, os.path.abspath(label)))
