"""Settings as people write them, in the environment or in `.env`."""

import os
import re
import secrets
from pathlib import Path
from urllib.parse import unquote

from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream
from filelock import FileLock

NAMES = (
    "ALLOWED_HOSTS", "BLACKJACK_DATA_DIR", "DEBUG", "DECK_API_URL", "DECK_SOURCE", "HTTPS",
    "MONGODB_URI", "PROXY_COUNT", "PUBLIC", "RATE_LIMITS", "SCORE_API_TOKEN", "SECRET_KEY",
    "SIGNUPS",
)  # fmt: skip
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)
_MONGODB_URI = re.compile(r"mongodb(\+srv)?://([^@/?]+@)?[^@/?\s]+(/(?P<name>[^@/?]*))?(\?[^@]*)?")


class Env:
    """The environment first, then the file. An empty value counts as unset."""

    def __init__(self, usual: Path) -> None:
        named = os.environ.get("BLACKJACK_ENV_FILE")
        self.file = _read(Path(named or usual)) if named or usual.is_file() else {}

    def text(self, name: str, default: str = "") -> str:
        return os.environ.get(name, self.file.get(name, "")).strip() or default

    def choice(self, name: str, *choices: str) -> str:
        """One of `choices`, by default the first."""
        value = self.text(name, choices[0]).lower()
        if value not in choices:
            raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {value!r}.")
        return value

    def switch(self, name: str, *, default: bool = False) -> bool:
        value = self.text(name, str(default)).lower()
        if value not in _SWITCH:
            raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
        return _SWITCH[value]

    def number(self, name: str) -> int:
        value = self.text(name, "0")
        if not value.isdecimal():
            raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
        return int(value)

    def url(self, name: str, default: str) -> str:
        value = self.text(name, default)
        if not value.lower().startswith(("http://", "https://")):
            raise ImproperlyConfigured(f"{name} must start with http:// or https://.")
        return value.rstrip("/")

    def hosts(self, name: str) -> list[str]:
        hosts = re.findall(r"[^\s,;]+", self.text(name).lower())
        for host in hosts:
            if not re.fullmatch(r"\*|[\w.-]+|\[[\da-f:.]+\]", host):
                raise ImproperlyConfigured(
                    f"{name} takes bare host names, with no scheme or port, not {host!r}."
                )
        return hosts


def _read(path: Path) -> dict[str, str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))
    except OSError as error:
        raise ImproperlyConfigured(f"Can't read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise ImproperlyConfigured(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    for line in lines:
        if line.error or (line.key and (line.value is None or not line.key.isidentifier())):
            raise ImproperlyConfigured(
                f"{path}, line {line.original.line}: expected NAME=value, saved as UTF-8."
            )
    return {line.key.upper(): line.value or "" for line in lines if line.key}


def database_name(uri: str) -> str:
    if not uri:
        return "blackjack"
    if not (match := _MONGODB_URI.fullmatch(uri)):
        raise ImproperlyConfigured(
            "MONGODB_URI must look like mongodb://user:password@host:27017/database, "
            "with any @ : / ? or % in the password percent-encoded."
        )
    return unquote(match["name"] or "blackjack")


def secret_key(data_dir: Path) -> str:
    """The key kept in `data_dir`, made on first use."""
    path = data_dir / "secret-key"
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(data_dir / "secret-key.lock"):
            if not (path.exists() and path.read_text()):
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
            return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't write to {data_dir}: {error.strerror}. Set BLACKJACK_DATA_DIR elsewhere."
        ) from None
