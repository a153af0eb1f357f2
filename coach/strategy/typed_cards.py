"""Cards and hands as players write them: "A7", "king and 6", "two 5s", "soft 18" or "16"."""

import re

from blackjack.cards import RANK_NAMES, SUIT_NAMES, Card, NotACard, parse_cards, rank_worth
from blackjack.rules import BLACKJACK

_NAMES = {name: rank for rank, name in RANK_NAMES.items()} | {"deuce": "2"}
_NAME = "|".join(_NAMES)
_RANK = rf"{_NAME}|10|[2-9atjqk]"
_COUNTS = {name: int(rank) or 10 for name, rank in _NAMES.items() if rank.isdigit()}
_COUNTS |= {"one": 1, "pair": 2, "pair of": 2, "a pair of": 2}

_SEVERAL = re.compile(
    rf"\b(?P<count>{'|'.join(_COUNTS)}|\d\d?) (?P<rank>{_RANK})(?P<ending>['\u2019]?e?s)\b"
)
_PAIR = re.compile(rf"(?:(?:a )?pair(?: of)? ({_RANK})|({_RANK})['\u2019]?e?s)")
_SUITED = re.compile(rf"\b({_RANK}) of ({'|'.join(SUIT_NAMES.values())})\b")
# A lone "a" is an ace, unless it follows "and", or every card of a list has its article.
_ARTICLE = re.compile(rf"(\b(an|one|the)|(?<=\band )a) (?=({_RANK})\b)")
_WITH_ARTICLE = rf"an? (?!a\b)({_RANK})( of \w+)?"
_SENTENCE = re.compile(rf"({_WITH_ARTICLE}, )*{_WITH_ARTICLE},? and {_WITH_ARTICLE}")
# Nobody holds more of one rank than this, so in a hand "10 6s" is a 10 and the 6 of spades.
_MOST_HELD = 4
_BETWEEN = re.compile(r"\band\b|[-\u2013&.]")
_CARD = r"(?:10|[02-9atjqk])(?:[sdch♠♦♣♥]\ufe0f?)?"
_TOTAL = re.compile(r"(hard|soft|h|s)? ?([1-9]\d?)(?: (hard|soft))?")
_AGAINST = re.compile(r"(?<![a-z])(?:vs?\.?|versus|against)(?![a-z])(?: (?:the )?dealer(?:'s)?)?")


def cards(text: str, *, most_alike: int = 99) -> list[Card]:
    text = _SEVERAL.sub(lambda several: _spelled_out(several, most_alike), _plain(text))
    if _SENTENCE.fullmatch(text):
        text = re.sub(rf"\ban? (?!and\b)(?=({_RANK})\b)", "", text)
    text = _ARTICLE.sub("", text)
    text = _SUITED.sub(lambda card: _NAMES.get(card[1], card[1]) + card[2][0], text)
    words = _BETWEEN.sub(" ", re.sub(rf"\b({_NAME})\b", lambda name: _NAMES[name[0]], text))
    apart = re.sub(
        rf"(?<!\w)(?:{_CARD})+(?!\w)", lambda run: " ".join(re.findall(_CARD, run[0])), words
    )
    return parse_cards(apart, ranks=True)


def up_card(text: str) -> list[Card]:
    """There is only one, so "a 7" is a 7."""
    return cards(re.sub(rf"^a (?=({_RANK})\b)", "", _plain(text)))


def hand(text: str) -> list[Card]:
    """For a total, one hand that makes it. One card is no hand, so "8s" is a pair."""
    text = _plain(text)
    if pair := _PAIR.fullmatch(text):
        return cards(pair[1] or pair[2]) * 2
    if not is_total(text):
        return cards(text, most_alike=_MOST_HELD)
    before, number, after = _TOTAL.findall(text)[0]
    if not (before or after) and int(number) <= 10:
        raise NotACard(
            f"{number} could be one card or a total. Add your other card, or write “hard {number}”."
        )
    return _making(int(number), soft=(before or after).startswith("s"))


def is_total(text: str) -> bool:
    """No card is written 1, so "16" is a total. No hand totals 22, so "22" is two cards."""
    found = _TOTAL.fullmatch(_plain(text))
    if not found or (found[1] and found[3]):
        return False
    return bool(found[1] or found[3] or 5 <= int(found[2]) <= BLACKJACK)


def split_at_against(text: str) -> tuple[str, str]:
    """ "16 vs 10" names the dealer's card too."""
    own, *dealers = _AGAINST.split(_plain(text), maxsplit=1)
    return own, "".join(dealers)


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


def _spelled_out(several: re.Match[str], most_alike: int) -> str:
    count, rank = several["count"], several["rank"]
    if count.isdigit() and rank not in _NAMES and several["ending"] == "s":
        before, after = several.string[: several.start()], several.string[several.end() :]
        in_a_row = re.search(rf"\b({_RANK}|0) $", before) or re.match(rf" {_CARD}$", after)
        if in_a_row or not 2 <= int(count) <= most_alike:
            return several[0]
        one = rank.upper()
        raise NotACard(
            f"“{several[0]}” could be {count} cards, or a {count} and the {one} of spades. "
            f"Write out each card, with commas between."
        )
    return ",".join([rank] * (_COUNTS.get(count) or int(count)))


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
