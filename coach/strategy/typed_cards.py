"""Cards and hands as players write them: "A7", "10-6", "king and 6", "soft 18" or "16"."""

import re

from blackjack.cards import RANK_NAMES, Card, NotACard, parse_card, parse_cards, rank_worth
from blackjack.rules import BLACKJACK

_NAMES = {name: rank for rank, name in RANK_NAMES.items()} | {"deuce": "2"}
_NAME = re.compile(rf"\b({'|'.join(_NAMES)})\b")
_RANK = rf"({'|'.join(_NAMES)}|10|[2-9atjqk])"
_PAIR = re.compile(
    rf"(?:a )?pair(?: of)? {_RANK}(?:'?e?s)?|two {_RANK}'?e?s|({'|'.join(_NAMES)})e?s"
)
_BETWEEN = re.compile(r"\band\b|[-\u2013&.]")
_CARD = r"(?:10|[02-9atjqk])(?:[sdch♠♦♣♥]\ufe0f?)?"
_TOTAL = re.compile(r"(hard|soft|h|s)? ?([1-9]\d?)")


def cards(text: str) -> list[Card]:
    words = _BETWEEN.sub(" ", _NAME.sub(lambda name: _NAMES[name[0]], text.lower()))
    apart = re.sub(
        rf"(?<!\w)(?:{_CARD})+(?!\w)", lambda run: " ".join(re.findall(_CARD, run[0])), words
    )
    return parse_cards(apart, ranks=True)


def hand(text: str) -> list[Card]:
    """For a total, one hand that makes it."""
    text = " ".join(text.lower().split())
    if pair := _PAIR.fullmatch(text):
        rank = "".join(pair.groups(""))
        return [parse_card(_NAMES.get(rank, rank), ranks=True)] * 2
    if not is_total(text):
        return cards(text)
    kind, number = _TOTAL.findall(text)[0]
    if not kind and int(number) <= 10:
        raise NotACard(
            f"{number} could be one card or a total. Add your other card, or write “hard {number}”."
        )
    return _making(int(number), soft=kind.startswith("s"))


def is_total(text: str) -> bool:
    """No card is written 1, so "16" is a total. No hand totals 22, so "22" is two cards."""
    found = _TOTAL.fullmatch(" ".join(text.lower().split()))
    return bool(found and (found[1] or 5 <= int(found[2]) <= BLACKJACK))


def _making(total: int, *, soft: bool) -> list[Card]:
    """Two cards, or three where two would be a pair of tens or a blackjack."""
    least = 12 if soft else 4
    if not least <= total <= BLACKJACK:
        raise NotACard(f"a {'soft' if soft else 'hard'} total is from {least} to {BLACKJACK}.")
    if soft:
        points = [1, 4, 6] if total == BLACKJACK else [1, total - 11]
    elif total >= 20:
        points = [10, 6, total - 16]
    else:
        first = 10 if total >= 16 else 9 if total >= 11 else total - 2
        points = [first, total - first]
    return list(map(rank_worth, points))
