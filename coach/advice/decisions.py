"""The decisions at a seat, with only what the player has seen. Nothing here prices them."""

from blackjack import round as engine
from blackjack.cards import count_by_value
from blackjack.counting.count import Count
from blackjack.odds.decision import Decision, unseen_cards
from game.seat import Seat
from game.state import show


def current(seat: Seat) -> Decision | None:
    round_ = seat.round
    return Decision.in_round(round_, _gone(seat)) if round_ and not round_.over else None


def last(seat: Seat) -> Decision:
    """The one that the round's latest action answered."""
    round_ = seat.round
    assert round_
    dealt = engine.deal(round_.rules, round_.shoe, round_.bet, round_.chips_before)
    return Decision.in_round(engine.replay(dealt, round_.actions[:-1])[-1], _gone(seat))


def count(seat: Seat) -> Count:
    """Of the live shoe's face-up cards. With none, the next shoe's."""
    if not (seat.live_shoe and seat.round):
        return Count.of(unseen_cards(seat.rules))
    shown = show(seat.round)
    face_up = [code for hand in (shown.dealer, *shown.hands) for code in hand.codes if code]
    return Count.of(unseen_cards(seat.rules, face_up, _gone(seat)))


def _gone(seat: Seat) -> tuple[int, ...]:
    assert seat.shoe
    return count_by_value(seat.shoe.cards[: seat.start])
