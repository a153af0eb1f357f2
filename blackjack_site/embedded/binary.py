"""Find a `mongod` that can open the data folder, or fetch one once.

A series is the first two numbers of a version, such as 8.0. Most can't open another's data.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

# The series to fetch. Where conda-forge lacks it, the newest that it has will do, from `_OLDEST`.
VERSION = "8.0"
_OLDEST = "6.0"
_CHANNEL = "conda-forge"


def candidates(series: str | None = None) -> Iterator[str]:
    """The one on PATH, and then ours, for when that one fails. All are of `series`, if given."""
    on_path = shutil.which("mongod")
    if on_path and _suits(_series_of(on_path), series):
        yield on_path
    yield _cached(series)


def guesses() -> Iterator[str]:
    """For data of an unknown series: each `mongod` that may have made it, the likeliest first."""
    fetched = _complete(VERSION)
    if fetched:
        yield _cached(VERSION)
    if (on_path := shutil.which("mongod")) and _series_of(on_path):
        yield on_path
    if not fetched:
        yield _cached(VERSION)


def environment() -> dict[str, str]:
    """MongoDB 8.0 refuses to start on Linux 6.19 or later with glibc's rseq off (SERVER-121912)."""
    env = dict(os.environ)
    if tunables := env.get("GLIBC_TUNABLES"):
        env["GLIBC_TUNABLES"] = re.sub(r"glibc\.pthread\.rseq=[^:]*:?", "", tunables)
    return env


def _suits(found: str | None, wanted: str | None) -> bool:
    return found == wanted if wanted else float(found or 0) >= float(_OLDEST)


def _series_of(program: str) -> str | None:
    """None if it can't run here, as when it was built for another processor."""
    try:
        result = subprocess.run([program, "--version"], capture_output=True, env=environment())
    except OSError:
        return None
    found = re.search(rb"db version v(\d+\.\d+)", result.stdout)
    return found[1].decode() if found else None


def _cache() -> Path:
    return platformdirs.user_cache_path("blackjack", False, ensure_exists=True)


def _complete(series: str) -> list[Path]:
    """The fetched installations whose series matches a pattern."""
    return sorted(marker.parent for marker in _cache().glob(f"mongodb-{series}/complete"))


def _cached(series: str | None) -> str:
    with FileLock(_cache() / "fetch.lock"):
        ready = _complete(series) if series else _complete(VERSION) or _complete("*")
        try:
            prefix = ready[-1] if ready else asyncio.run(_fetch(series))
        except Exception as error:  # rattler's errors share no base class.
            wanted = f"MongoDB {series}, which the data folder needs," if series else "MongoDB"
            raise ImproperlyConfigured(
                f"Couldn't fetch {wanted} from conda-forge ({' '.join(str(error).split())}). "
                "It needs a network, and has no build for some systems. Put mongod on PATH, "
                "or set MONGODB_URI to a server of your own."
            ) from None
    return str(prefix / ("Library/bin/mongod.exe" if os.name == "nt" else "bin/mongod"))


async def _fetch(series: str | None) -> Path:
    import rattler  # Slow to import, and needed once.

    print("Fetching MongoDB (110 MB, once).", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=_cache(), ignore_cleanup_errors=True) as downloads:
        records = await _solve(series, Path(downloads))
        version = next(str(r.version) for r in records if r.name.normalized == "mongodb")
        prefix = _cache() / f"mongodb-{'.'.join(version.split('.')[:2])}"
        shutil.rmtree(prefix, ignore_errors=True)
        print(f"Downloading MongoDB {version} into {prefix}", file=sys.stderr)
        await rattler.install(records, prefix, cache_dir=Path(downloads), show_progress=True)
    (prefix / "complete").touch()
    return prefix


async def _solve(series: str | None, downloads: Path) -> list[Any]:
    import rattler
    from rattler.exceptions import SolverError

    gateway = rattler.Gateway(cache_dir=downloads, show_progress=True)

    async def packages(versions: str) -> list[Any]:
        system = rattler.VirtualPackage.detect()
        return await rattler.solve(
            [_CHANNEL], [f"mongodb {versions}"], gateway=gateway, virtual_packages=system
        )

    try:
        return await packages(f"{series or VERSION}.*")
    except SolverError:
        if series:
            raise
        return await packages(f">={_OLDEST}")
