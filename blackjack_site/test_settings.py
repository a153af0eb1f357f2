"""Settings for the tests: the defaults, with a throwaway data folder, whatever the user has set."""

import atexit
import os
import shutil
import tempfile

for _name in (
    "ALLOWED_HOSTS", "DEBUG", "DECK_API_URL", "DECK_SOURCE", "HTTPS", "MONGODB_URI",
    "PROXY_COUNT", "PUBLIC", "RATE_LIMITS", "SCORE_API_TOKEN", "SECRET_KEY",
):  # fmt: skip
    os.environ.pop(_name, None)
os.environ["BLACKJACK_ENV_FILE"] = os.devnull
os.environ["BLACKJACK_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="blackjack-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from blackjack_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
