"""The decisions at a seat, with only what the player has seen. Nothing here prices them."""

from blackjack import round as engine
from blackjack.cards import count_by_value
from blackjack.counting.count import Count
from blackjack.odds.decision import Decision, unseen_cards
from game.seat import Seat


def current(seat: Seat) -> Decision | None:
    round_ = seat.round
    return Decision.in_round(round_, _gone(seat)) if round_ and round_.legal else None


def last(seat: Seat) -> Decision:
    """The one that the round's latest action answered."""
    assert seat.round
    return Decision.in_round(engine.decisions(seat.round)[-1], _gone(seat))


def count(seat: Seat) -> Count:
    """Of the live shoe's face-up cards. With none, or once it has run out, a new shoe's."""
    shoe, round_ = seat.live_shoe, seat.round
    if not (shoe and round_) or seat.position >= len(shoe.cards):
        return Count.of(unseen_cards(seat.rules))
    dealers = round_.dealer.cards[: None if round_.over else 1]
    return Count.of(unseen_cards(seat.rules, [*dealers, *round_.players_cards], _gone(seat)))


def _gone(seat: Seat) -> tuple[int, ...]:
    assert seat.shoe
    return count_by_value(seat.shoe.cards[: seat.start])
