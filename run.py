#!/usr/bin/env python3
"""Set up `.venv`, then run a manage.py command: `play`, unless another is named."""

from __future__ import annotations  # So that an old Python gets as far as the version check.

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(command: str) -> None:
    _install("installed", "Installing into .venv.", "-r", "requirements.txt")
    if command in ("simulate", "test"):
        _install("installed-simulate", "Installing the simulator.", "-e", ".[simulate]")


def _install(stamp_name: str, message: str, *what: str) -> None:
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / stamp_name
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"{message} This takes a minute, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    for step in ([sys.executable, "-m", "venv", str(VENV)], [*pip, "install", *what]):
        if subprocess.call(step, cwd=ROOT, stdout=sys.stderr):
            sys.exit(f"Set-up failed at: {' '.join(step)}")
    stamp.write_text(wanted)


def wait_for(command: list[str]) -> int:
    """Ctrl+C reaches the command too, which decides how to end."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(args: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before anything checks
        sys.exit(f"Blackjack needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if not args or args[0].startswith("-"):
        args = ["play", *args]
    set_up(args[0])
    command = [str(PYTHON), str(ROOT / "manage.py"), *args]
    if os.name == "nt":  # Its exec returns to the prompt at once.
        sys.exit(wait_for(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
