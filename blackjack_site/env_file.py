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
_ONCE = ("BLACKJACK_DATA_DIR", "MONGODB_URI")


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
    if name not in names:
        meant = _meant(line, lines, names)
        return meant and f"{name} is not a setting. Did you mean {meant}?"
    if re.search(r"[\x00-\x1f]", line.value):
        return (
            f"{name} holds a control character. In double quotes, \\n or \\t is one: "
            "write a Windows path with no quotes, or with forward slashes."
        )
    defined = {*os.environ, *(other.key for other in earlier)}
    for variable in _variables(line):
        if variable.default is None and variable.name not in defined:
            return f"{name} uses a ${{...}} variable that is not set."
    if name in _ONCE and any(_name(o) == name and o.value not in ("", line.value) for o in earlier):
        return f"{name} is set twice, with different values. Remove one."
    return None


def _meant(line: Binding, lines: list[Binding], names: Collection[str]) -> str | None:
    """The setting that an unknown name is a slip for, unless that setting is there too."""
    if not line.value or any(v.name == line.key for other in lines for v in _variables(other)):
        return None
    unset = {_PREFIX.sub("", name): name for name in set(names) - set(map(_name, lines))}
    if "MONGODB_URI" in unset and line.value.strip().startswith(("mongodb://", "mongodb+srv://")):
        return "MONGODB_URI"
    name = _name(line)
    alike = 0 if name.startswith("BLACKJACK_") else _ALIKE
    closest = difflib.get_close_matches(_PREFIX.sub("", name), unset, 1, alike)
    # AWS_SECRET_KEY is another program's.
    if not closest or _PREFIX.sub("", name).endswith(f"_{closest[0]}"):
        return None
    return unset[closest[0]]


def _name(line: Binding) -> str:
    return (line.key or "").upper()


def _variables(line: Binding) -> list[Variable]:
    return [part for part in parse_variables(line.value or "") if isinstance(part, Variable)]
