"""Find `mongod`, or fetch it once."""

import asyncio
import os
import shutil
import sys
import tempfile
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

VERSION = "8.0"


def mongod() -> str:
    return shutil.which("mongod") or _cached()


def _cached() -> str:
    cache = platformdirs.user_cache_path("blackjack", False, ensure_exists=True)
    prefix = cache / f"mongodb-{VERSION}"
    complete = prefix / "complete"
    with FileLock(cache / "fetch.lock"):
        if not complete.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            print(f"Fetching MongoDB {VERSION} (110 MB, once) into {prefix}", file=sys.stderr)
            try:
                asyncio.run(_fetch(prefix))
            except Exception as error:  # rattler's errors share no base class.
                raise ImproperlyConfigured(
                    f"Couldn't fetch MongoDB from conda-forge ({' '.join(str(error).split())}). "
                    "It needs a network, and has no build for some systems. Put mongod on PATH, "
                    "or set MONGODB_URI to a server of your own."
                ) from None
            complete.touch()
    return str(prefix / ("Library/bin/mongod.exe" if os.name == "nt" else "bin/mongod"))


async def _fetch(prefix: Path) -> None:
    import rattler  # Slow to import, and needed once.

    with tempfile.TemporaryDirectory(dir=prefix.parent, ignore_cleanup_errors=True) as downloads:
        records = await rattler.solve(
            ["conda-forge"],
            [f"mongodb {VERSION}.*"],
            gateway=rattler.Gateway(cache_dir=Path(downloads), show_progress=True),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        print(f"Downloading {len(records)} packages...", file=sys.stderr)
        await rattler.install(records, prefix, cache_dir=Path(downloads), show_progress=True)
