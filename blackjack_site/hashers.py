from django.contrib.auth import hashers

from common import heavy


class PBKDF2PasswordHasher(hashers.PBKDF2PasswordHasher):
    """Django's usual one. It is slow on purpose, so each use is heavy work."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        heavy.require()
        return super().encode(password, salt, iterations)
