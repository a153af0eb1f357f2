"""Recovery codes. One has 100 random bits, so a plain hash is enough to store it."""

import hashlib
import re
import secrets

from django.utils.crypto import get_random_string

from players import names

# Crockford's base 32. It has no I, L or O, so those can be read as the digits that they look like.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("ilo", "110")


def new_code() -> str:
    return "-".join(get_random_string(4, _ALPHABET) for _ in range(5))


def hashed(code: str) -> str:
    plain = re.sub(r"[\W_]", "", names.fold(code)).translate(_LOOKALIKES)
    return hashlib.sha256(plain.encode()).hexdigest()


def matches(code: str, stored: str) -> bool:
    return secrets.compare_digest(hashed(code), stored)
