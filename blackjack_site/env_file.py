"""Reads `.env` with python-dotenv, and stops at a slip that would silently change a setting.

No message quotes a value, which may be a secret.
"""

import difflib
import io
import os
import re
from collections.abc import Collection
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream
from dotenv.variables import Variable, parse_variables

_PREFIX = re.compile("^(BLACKJACK|DJANGO)_")
# How alike two names must be for one to be a misspelling of the other, by difflib's measure.
_ALIKE = 0.8
# Two values for one of these would leave it to chance which database is meant.
CHOOSE_DATABASE = ("BLACKJACK_DATA_DIR", "MONGODB_URI")


def read(path: Path, names: Collection[str]) -> dict[str, str]:
    """Its values, by upper-case name. Other programs' names may stand beside our `names`."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ImproperlyConfigured(f"Can't read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise ImproperlyConfigured(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    lines = [line for line in parse_stream(io.StringIO(text)) if line.key or line.error]
    for index, line in enumerate(lines):
        if slip := _slip(line, lines[:index], lines, names):
            # python-dotenv counts from the blank lines before a setting.
            blank = line.original.string.removesuffix(line.original.string.lstrip())
            number = line.original.line + blank.count("\n")
            raise ImproperlyConfigured(f"{path}, line {number}: {slip}")
    values = dotenv_values(stream=io.StringIO(text))
    return {name.upper(): value or "" for name, value in values.items()}


def _slip(
    line: Binding, earlier: list[Binding], lines: list[Binding], names: Collection[str]
) -> str | None:
    if line.error or line.value is None or not (line.key or "").isidentifier():
        return "expected NAME=value, saved as UTF-8."
    name = _name(line)
    is_variable = any(v.name == line.key for other in lines for v in _variables(other))
    if name not in names and not is_variable:
        if meant := _meant(line, lines, names):
            return f"{name} is not a setting. Did you mean {meant}?"
        return f"{name} is not a setting." if name.startswith("BLACKJACK_") else None
    if re.search(rf"({'|'.join(names)})=", line.value):
        return f"another setting has run into {name}. Start it on a new line."
    if re.search(r"[\x00-\x1f]", line.value):
        return (
            f"{name} holds a control character. In double quotes, \\n or \\t is one: "
            "write a Windows path with no quotes, or with forward slashes."
        )
    known = os.environ | {other.key or "": other.value or "" for other in earlier}
    for variable in _variables(line):
        if not variable.resolve(known):
            return f"{name} uses a ${{...}} variable that is empty or not set."
    values = {other.value for other in earlier if _name(other) == name}
    if name in CHOOSE_DATABASE and values - {"", line.value}:
        return f"{name} is set twice, with different values. Remove one."
    return None


def _meant(line: Binding, lines: list[Binding], names: Collection[str]) -> str | None:
    """The setting that an unknown name is a slip for, unless that setting is there too."""
    if not line.value:
        return None
    given = {_name(other) for other in lines if other.value}
    unset = set(names) - given
    if "MONGODB_URI" in unset and line.value.strip().startswith(("mongodb://", "mongodb+srv://")):
        return "MONGODB_URI"
    # With and without a prefix, since that may be misspelt too.
    spellings = {_PREFIX.sub("", name): name for name in unset} | {name: name for name in unset}
    name = _PREFIX.sub("", _name(line))
    for closest in difflib.get_close_matches(name, spellings, 1, _ALIKE):
        # AWS_SECRET_KEY and PUBLIC_IP are other programs'.
        if not (name.endswith(f"_{closest}") or name.startswith(f"{closest}_")):
            return spellings[closest]
    return None


def _name(line: Binding) -> str:
    return (line.key or "").upper()


def _variables(line: Binding) -> list[Variable]:
    return [part for part in parse_variables(line.value or "") if isinstance(part, Variable)]
