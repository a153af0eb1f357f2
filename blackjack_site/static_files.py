"""Static files are hashed and compressed into the data folder when the site starts."""

import hashlib
import os
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    # Each pass follows the scripts' imports one step further.
    max_post_process_passes = 10


def collect() -> None:
    """Run `collectstatic`, unless no source file has changed since it last ran."""
    paths = sorted(storage.path(name) for f in get_finders() for name, storage in f.list([]))
    sources = repr([(path, os.stat(path).st_mtime_ns) for path in paths])
    wanted = hashlib.sha256(sources.encode()).hexdigest()
    root = Path(settings.STATIC_ROOT)
    root.mkdir(parents=True, exist_ok=True)
    stamp = root / "collected"
    with FileLock(root.with_suffix(".lock")):
        if not stamp.exists() or stamp.read_text() != wanted:
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(wanted)
