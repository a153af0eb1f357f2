"""What a player is judged by. It is one of their preferences."""

from enum import StrEnum


class Standard(StrEnum):
    # The chart, whatever has left the shoe.
    BASIC = "basic"
    # The Hi-Lo indices, at the tables with betting. Elsewhere it is Basic.
    HILO = "hilo"
    # The best play for the cards that are really left.
    PERFECT = "perfect"

    @classmethod
    def named(cls, text: str) -> "Standard | None":
        return next((known for known in cls if known == text.strip().lower()), None)


BAD_STANDARD = f"standard must be one of {', '.join(Standard)}."
