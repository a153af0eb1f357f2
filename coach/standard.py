"""What a player is judged by. A cookie remembers their choice."""

from enum import StrEnum

from django.http import HttpRequest

COOKIE = "standard"


class Standard(StrEnum):
    # The chart, whatever has left the shoe.
    BASIC = "basic"
    # The best play for the cards that are really left.
    PERFECT = "perfect"

    @classmethod
    def named(cls, text: str) -> "Standard | None":
        return next((known for known in cls if known == text.strip().lower()), None)


BAD_STANDARD = f"standard must be one of {', '.join(Standard)}."


def chosen_standard(request: HttpRequest) -> Standard:
    return Standard.named(request.COOKIES.get(COOKIE, "")) or Standard.BASIC
