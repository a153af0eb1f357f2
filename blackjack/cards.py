"""Cards, in the Deck of Cards API's codes: `KH` is the king of hearts, `0S` the ten of spades."""

import re
from collections import Counter
from collections.abc import Iterable

Card = str

RANK_NAMES = {
    "A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven",
    "8": "eight", "9": "nine", "0": "ten", "J": "jack", "Q": "queen", "K": "king",
}  # fmt: skip
SUIT_NAMES = {"S": "spades", "D": "diamonds", "C": "clubs", "H": "hearts"}
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUIT_NAMES for rank in RANK_NAMES)

_POINTS = {rank: min(place, 10) for place, rank in enumerate(RANK_NAMES, 1)}
_SPELLINGS = str.maketrans("T♠♦♣♥", "0SDCH", "\N{VARIATION SELECTOR-16}")


class NotACard(ValueError):
    pass


def points(card: Card) -> int:
    """What a card or a bare rank counts, with the ace as 1."""
    return _POINTS[card[0]]


def rank_worth(value: int) -> Card:
    """The reverse of `points`, as a bare rank."""
    return list(RANK_NAMES)[value - 1]


def count_by_value(cards: Iterable[Card]) -> tuple[int, ...]:
    """How many of `cards` are aces, twos, and so on up to ten-value cards."""
    counts = Counter(map(points, cards))
    return tuple(counts[value] for value in range(1, 11))


def card_name(card: Card) -> str:
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"


def parse_card(text: str, *, ranks: bool = False) -> Card:
    """Read a card as people type it: `10h`, `TH` and `0♥` are all `0H`.

    With `ranks`, the suit may be left out.
    """
    code = re.sub("^10", "0", text.strip().upper()).translate(_SPELLINGS)
    if code in DECK or (ranks and code in RANK_NAMES):
        return code
    suit = "then, if you like, a suit" if ranks else "then a suit"
    raise NotACard(
        f"{text.strip()[:20]!r} is not a card: write a rank (A, 2 to 10, J, Q, K), "
        f"{suit} (S, D, C, H)."
    )


def parse_cards(text: str, *, ranks: bool = False) -> list[Card]:
    """Read a list such as `KH, QC`, `(kh qc)` or `['KH'; 'QC']`."""
    words = re.findall(r"""[^\s,;|/+()\[\]'"]+""", text)
    return [parse_card(word, ranks=ranks) for word in words]
