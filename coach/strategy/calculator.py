"""Read a hand as people type it into the calculator."""

from collections.abc import Callable
from dataclasses import dataclass

from blackjack.cards import Card, NotACard, points
from blackjack.odds.decision import Decision
from blackjack.odds.given import BadHand, decision_from
from blackjack.rules import Rules
from coach.strategy import typed_cards

MAX_TEXT = 2000
LABELS = {"player": "Your cards", "dealer": "Dealer shows", "seen": "Other cards seen"}


@dataclass(frozen=True)
class Reading:
    """The cards that each field was taken to mean."""

    player: list[Card]
    dealer: list[Card]
    seen: list[Card]
    # Whether the player's only stand for a total.
    is_total: bool


def read(*, player: str, dealer: str, seen: str) -> Reading:
    for field, text in zip(LABELS, (player, dealer, seen), strict=True):
        if len(text) > MAX_TEXT:
            raise BadHand(f"“{LABELS[field]}” is over the limit of {MAX_TEXT} characters.")
    own, against = typed_cards.split_at_against(player)
    up = _cards("dealer", typed_cards.up_card, dealer)
    named = _cards("player", typed_cards.up_card, against)
    if up and named and list(map(points, up)) != list(map(points, named)):
        raise BadHand(f"“{LABELS['player']}” and “{LABELS['dealer']}” name different up cards.")
    return Reading(
        _cards("player", typed_cards.hand, own),
        up or named,
        _cards("seen", typed_cards.cards, seen),
        typed_cards.is_total(own),
    )


def decision_for(rules: Rules, reading: Reading) -> Decision:
    hand, up = reading.player, reading.dealer
    if len(hand) < 2:
        raise BadHand(f"“{LABELS['player']}” needs at least two cards, or a total such as 16.")
    if rules.up_card and len(up) != 1:
        raise BadHand(f"“{LABELS['dealer']}” needs exactly one card.")
    if up and not rules.up_card:
        raise BadHand(f"The dealer shows no card at the {rules.name.title()} table: leave it out.")
    return decision_from(rules, hand, up, reading.seen)


def _cards(field: str, reader: Callable[[str], list[Card]], text: str) -> list[Card]:
    try:
        return reader(text)
    except NotACard as error:
        raise BadHand(f"In “{LABELS[field]}”, {error}") from None
