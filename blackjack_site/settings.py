"""Django settings. docs/settings.md lists what the environment and `.env` can change."""

from pathlib import Path

import platformdirs
from django.conf import global_settings

from blackjack_site.env import Env, database_name, secret_key

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package. A checkout has them beside it.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent

_home = Path.cwd() if INSTALLED else BASE_DIR
env = Env(_home / ".env")

DATA_DIR = env.path("BLACKJACK_DATA_DIR", platformdirs.user_data_path("blackjack", False))
MONGODB_URI = env.text("MONGODB_URI")
DECK_SOURCE = env.choice("DECK_SOURCE", "local", "api")
DECK_API_URL = env.url("DECK_API_URL", "https://deckofcardsapi.com")
SCORE_API_TOKEN = env.text("SCORE_API_TOKEN")
RATE_LIMITS = env.switch("RATE_LIMITS", default=True)
PROXY_COUNT = env.number("PROXY_COUNT")
HTTPS = env.switch("HTTPS")
SIGNUPS = env.switch("SIGNUPS", default=True)

DEBUG = env.switch("DEBUG")
SECRET_KEY = env.text("SECRET_KEY") or secret_key(DATA_DIR)
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
NAMED_HOSTS = env.hosts("ALLOWED_HOSTS")
ALLOWED_HOSTS = NAMED_HOSTS or LOOPBACK_HOSTS
# Whether other machines can reach the site.
PUBLIC = (
    env.switch("PUBLIC")
    or env.switch("BLACKJACK_EXPOSED")  # `play` tells its workers, when its address says so.
    or PROXY_COUNT > 0
    or not set(ALLOWED_HOSTS) <= set(LOOPBACK_HOSTS)
)
# This machine's addresses on the home network, which `play --lan` tells its workers.
LAN = env.hosts("BLACKJACK_LAN")
ALLOWED_HOSTS = [*ALLOWED_HOSTS, *LAN]

INSTALLED_APPS = [
    "blackjack_site",
    "rooms",
    "daily",
    "learn",
    "coach",
    "players",
    "game",
    "scores",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "blackjack_site.headers.add_headers",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "blackjack_site.lan.keep_admin_local",
    "blackjack_site.refusals.refuse_early",
    "blackjack_site.outages.Outages",
    "blackjack_site.sessions.game_session",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "blackjack_site.admission.Admission",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
ROOT_URLCONF = "blackjack_site.urls"
WSGI_APPLICATION = "blackjack_site.wsgi.application"
TEST_RUNNER = "blackjack_site.test_runner.PytestRunner"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "blackjack_site.mongo",
        "NAME": database_name(MONGODB_URI),
        "CONN_MAX_AGE": None,
        # Used when there is no host.
        "EMBEDDED_DIR": DATA_DIR / "mongodb",
        "CLIENT": {
            "host": MONGODB_URI,
            # A write is acknowledged once it is in the journal, on most members of a replica set.
            "w": "majority",
            "journal": True,
            "readPreference": "primary",
            "serverSelectionTimeoutMS": 3000,
            "connectTimeoutMS": 3000,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False
FORMAT_MODULE_PATH = "blackjack_site.formats"

# An app can't import those above it, so these name the functions that it calls there.
# The coach's part of a table's page.
TABLE_COACH = "coach.advice.table.context"
# Each drops what it keeps for a closed session, or gives it to the heir. Each is idempotent.
ON_SESSION_CLOSE = [
    "rooms.services.hand_over",
    "daily.services.hand_over",
    "learn.merging.hand_over",
    "coach.review.summary.forget",
]
# The other parts of a player's download. Each is empty for a player who has none.
DOWNLOAD_PARTS = {"learning": "learn.export.exported", "daily": "daily.export.exported"}

# Django's own sessions hold only the admin's login, so logging in or out can't touch a game.
SESSION_COOKIE_NAME = "admin_sessionid"
SESSION_COOKIE_PATH = "/admin/"
SESSION_COOKIE_AGE = 23 * 60 * 60
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
PASSWORD_HASHERS = [
    "blackjack_site.hashers.PBKDF2PasswordHasher",
    *global_settings.PASSWORD_HASHERS[1:],
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
CSRF_FAILURE_VIEW = "blackjack_site.views.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
FILE_UPLOAD_HANDLERS: list[str] = []
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# HSTS for subdomains, and preloading, would bind sites that aren't this one.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_REDIRECT_EXEMPT = ["^healthz/?$"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXY_COUNT else None

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "blackjack_site.static_files.Storage"}}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"brief": {"()": "blackjack_site.logs.Brief"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["brief"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "blackjack_site": {"level": "INFO"},
    },
}
