"""Players' names: which are allowed, and which are the same."""

import re
import unicodedata

LONGEST = 30
_SIGNS = " .'_@+-"
# Letters and marks that draw nothing, with which one name could pass for another.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def clean(name: str) -> str:
    """As it is shown. Phones type a curly apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("\u2019", "'").split())


def fold(name: str) -> str:
    """The same for names that differ only in letter case, Unicode form or spacing."""
    return clean(clean(name).casefold())


def is_blank(name: str) -> bool:
    return not _INVISIBLE.sub("", name).strip()


def refusal(name: str) -> str | None:
    """Why a cleaned name isn't allowed, or None."""
    if len(name) > LONGEST:
        return f"A name can have at most {LONGEST} characters."
    allowed = (unicodedata.category(char)[0] in "LMN" or char in _SIGNS for char in name)
    if not all(allowed) or _INVISIBLE.search(name):
        return f"A name can have only letters, digits, spaces and {' '.join(_SIGNS.strip())}"
    if not name[:1].isalnum():
        return "A name must start with a letter or a digit."
    return None
