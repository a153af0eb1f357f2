"""Settings as people write them, in the environment or in `.env`."""

import os
import re
import secrets
from pathlib import Path
from urllib.parse import unquote

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from blackjack_site import env_file

NAMES = (
    "ALLOWED_HOSTS", "BLACKJACK_DATA_DIR", "DEBUG", "DECK_API_URL", "DECK_SOURCE", "HTTPS",
    "MONGODB_URI", "PROXY_COUNT", "PUBLIC", "RATE_LIMITS", "SCORE_API_TOKEN", "SECRET_KEY",
    "SIGNUPS",
)  # fmt: skip
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)
_MONGODB_URI = re.compile(
    r"mongodb(\+srv)?://([^@/?]+@)?[^@/?\s]+(/(?P<name>[^@/?#&=;,<>\s]*))?(\?[^@]*)?"
)
# Values that other programs give to our names. Windows sets PUBLIC to a folder, and Node.js reads
# a list of modules from DEBUG.
_FOREIGN = {
    "PUBLIC": re.compile(r".*[/\\].*"),
    "DEBUG": re.compile(rf"(?i)(?!({'|'.join(_SWITCH)})$).+"),
}
# What a shell would have expanded or removed, and on other systems, a Windows path.
_NOT_A_PATH = re.compile(
    r"""\$[\w{(]|%\w+%|#\s|^~[^/\\]|^["'`“‘=:]|["'`”’,;]$"""  # noqa: RUF001
    + ("" if os.name == "nt" else r"|\\|^[A-Za-z]:")
)


class Env:
    """The environment first, then the file. An empty value means the default."""

    def __init__(self, usual: Path) -> None:
        named = os.environ.get("BLACKJACK_ENV_FILE")
        path = Path(named or usual)
        self._folder = path.absolute().parent
        self._file = env_file.read(path, NAMES) if named or path.is_file() else {}
        self._inherited = {
            name: value
            for name, value in os.environ.items()
            if not (name in _FOREIGN and _FOREIGN[name].fullmatch(value.strip()))
        }
        for name in env_file.CHOOSE_DATABASE:
            if self._file.get(name) and not self.text(name):
                raise ImproperlyConfigured(
                    f"{name} is set in {path}, but is empty in the environment. Remove one."
                )
        for misnamed in (path.with_name(path.name + ending) for ending in (".txt", ".rtf")):
            if misnamed.exists() and not path.exists():  # Notepad and TextEdit add these.
                raise ImproperlyConfigured(f"Save {misnamed} as plain text, named {path.name}.")

    def text(self, name: str, default: str = "") -> str:
        return self._inherited.get(name, self._file.get(name, "")).strip() or default

    def path(self, name: str, default: Path) -> Path:
        """A relative one in the file starts from the file's folder."""
        value = self.text(name)
        if _NOT_A_PATH.search(value):
            raise ImproperlyConfigured(
                f"{name} must be a plain path on this system, not {value}. For your home folder, "
                "start it with ~/. In .env, write a variable as ${NAME}."
            )
        start = Path.cwd() if name in self._inherited else self._folder
        return (start / Path(value or default).expanduser()).resolve()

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
