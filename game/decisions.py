"""The decisions at a seat, with only what the player has seen. Nothing here prices them."""

from game.engine import round as engine
from game.engine.cards import by_value
from game.engine.odds.decision import Decision, facing
from game.engine.rules import Action
from game.seat import Seat


def current(seat: Seat) -> Decision | None:
    return facing(seat.round, _gone(seat)) if seat.round and not seat.round.over else None


def last(seat: Seat) -> tuple[Decision, Action] | None:
    """The round's latest decision, and what the player chose."""
    if not (round_ := seat.round) or not round_.actions:
        return None
    dealt = engine.deal(round_.rules, round_.shoe, round_.bet, round_.purse)
    return facing(engine.replay(dealt, round_.actions)[-2], _gone(seat)), round_.actions[-1]


def _gone(seat: Seat) -> tuple[int, ...]:
    assert seat.shoe
    return by_value(seat.shoe.cards[: seat.start])
