"""A shuffled deck from the Deck of Cards API, or None if it can't give one in time."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor

import requests
from django.conf import settings

from blackjack.cards import DECK, Card

# Seconds for the whole call.
DEADLINE = 2.0
# A circuit breaker: after a failure, a worker doesn't call the API for this many seconds.
REST = 30.0

logger = logging.getLogger(__name__)
# requests times each read, not the whole call, and not the name lookup.
_callers = ThreadPoolExecutor(max_workers=16, thread_name_prefix="deck-api")
_paused_until = 0.0


def shuffled(decks: int) -> tuple[Card, ...] | None:
    global _paused_until
    if time.monotonic() < _paused_until:
        return None
    try:
        return _callers.submit(_draw_all, decks).result(DEADLINE)
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        _paused_until = time.monotonic() + REST
        # requests' messages quote the URL, which may hold a password.
        cause = str(error) if isinstance(error, BadReply) else type(error).__name__
        logger.warning("The Deck of Cards API failed (%s). Dealing locally for %d s.", cause, REST)
        return None


class BadReply(ValueError):
    pass


def _draw_all(decks: int) -> tuple[Card, ...]:
    """One call for every card. Separate draws from one remote deck can repeat cards."""
    reply = requests.get(
        f"{settings.DECK_API_URL}/api/deck/new/draw/",
        params={"count": len(DECK) * decks, "deck_count": decks},
        timeout=DEADLINE,
    )
    if reply.status_code != 200:
        raise BadReply(f"HTTP {reply.status_code}")
    body = reply.json()
    if body["success"] is not True:
        raise BadReply("it reported no success")
    cards = tuple(card["code"] for card in body["cards"])
    if sorted(cards) != sorted(DECK * decks):
        raise BadReply("the cards are not whole decks")
    return cards
