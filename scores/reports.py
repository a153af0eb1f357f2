"""Turn the body of `POST /score` into a round, or say what is wrong with it."""

import json
from typing import Any

from blackjack.cards import Card, NotACard, parse_card, parse_cards, points
from blackjack.round import Winner
from blackjack.rules import BLACKJACK, PLACES
from scores.models import Round, Source

MAX_CARDS = 21
MAX_ID = 64
_WINNERS = {**{winner.value: winner for winner in Winner}, "draw": Winner.TIE, "push": Winner.TIE}


class BadReport(ValueError):
    pass


def parse(body: bytes) -> Round:
    fields = _fields(body)
    winner = _WINNERS.get(_word(fields.get("winner")))
    if winner is None:
        raise BadReport('winner must be "player", "dealer" or "tie".')
    cards = _cards(fields.get("hand"), winner)
    return Round(
        source=Source.REPORTED,
        table=table_name(fields.get("table")) or "",
        winner=winner,
        hand=[] if winner is Winner.TIE else cards,
        cards=cards,
        report_id=_report_id(fields.get("id")),
    )


def table_name(value: Any) -> str | None:
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    if _word(value) not in PLACES:
        raise BadReport(f"table must be one of {', '.join(PLACES)}.")
    return _word(value)


def _fields(body: bytes) -> dict[str, Any]:
    try:
        fields = json.loads(body, object_pairs_hook=_object)
    except UnicodeError:
        raise BadReport("The body's encoding is broken: send UTF-8.") from None
    except RecursionError:
        raise BadReport("The body is nested too deeply.") from None
    except json.JSONDecodeError as error:
        raise BadReport(f"The body is not valid JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise BadReport("The body must be a JSON object, with a winner and a hand.")
    return fields


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if _word(key) in fields:
            raise BadReport(f"The field {_word(key)[:20]!r} is given twice.")
        fields[_word(key)] = value
    return fields


def _word(value: Any) -> str:
    return value.strip().lower() if isinstance(value, str) else ""


def _cards(hand: Any, winner: Winner) -> list[Card]:
    try:
        if isinstance(hand, str):
            cards = parse_cards(hand)
        elif isinstance(hand, list) and all(isinstance(card, str) for card in hand):
            cards = [parse_card(card) for card in hand]
        elif hand is None and winner is Winner.TIE:
            cards = []
        else:
            raise BadReport('hand must be a list such as ["KH", "QC"], or a string: "KH, QC".')
    except NotACard as error:
        raise BadReport(f"In hand, {error}") from None
    if (cards or winner is Winner.PLAYER) and not 2 <= len(cards) <= MAX_CARDS:
        raise BadReport(f"hand must have 2 to {MAX_CARDS} cards, not {len(cards)}.")
    if (least := sum(map(points, cards))) > BLACKJACK:
        raise BadReport(f"hand counts at least {least}, and a hand over 21 can't win.")
    return cards


def _report_id(value: Any) -> str:
    if value is None:
        return ""
    if not (isinstance(value, str) and len(value) <= MAX_ID and value.strip().isprintable()):
        raise BadReport(f"id must be a string of up to {MAX_ID} printable characters.")
    return value.strip()
