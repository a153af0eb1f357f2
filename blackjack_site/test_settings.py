"""Settings for the tests: the defaults, with a throwaway data folder, whatever the user has set."""

import atexit
import os
import shutil
import tempfile

from blackjack_site.env import NAMES

for _name in NAMES:
    os.environ.pop(_name, None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the site's workers.
os.environ["BLACKJACK_ENV_FILE"] = os.devnull
os.environ["BLACKJACK_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="blackjack-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from blackjack_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
