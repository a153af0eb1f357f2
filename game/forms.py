"""Read the fields of a move as people type them."""

import re
from collections.abc import Callable
from decimal import Decimal

from django.http import QueryDict

from game.engine.rules import MAX_BET
from game.engine.shuffle import MAX_PLAYER_SEED
from game.seat import DEAL, Seat


class BadField(ValueError):
    pass


def step(form: QueryDict) -> int:
    text = form.get("step", "").strip()
    if not re.fullmatch(r"-?\d{1,18}", text):
        raise BadField("Send step, the whole number from the state that you saw.")
    return int(text)


def move(name: str, form: QueryDict) -> Callable[[Seat], Seat]:
    def make(seat: Seat) -> Seat:
        # An illegal deal is refused as that, whatever its fields hold.
        if name != DEAL or seat.refusal(DEAL):
            return seat.move(name)
        return seat.deal(bet=_bet(form) if seat.rules.betting else 1, player_seed=_seed(form))

    return make


def _bet(form: QueryDict) -> int:
    text = form.get("bet", "").strip().replace("−", "-")
    # Three digits after a separator could be thousands or thousandths.
    if not re.fullmatch(r"[+-]?(\d{1,30}|\d{0,30}[.,](\d{1,2}|\d{4,30}))", text):
        raise BadField(f"The bet must be a number from 1 to {MAX_BET}, in digits alone.")
    bet = Decimal(text.replace(",", "."))
    if bet != int(bet):
        raise BadField("The bet must be a whole number of chips.")
    return int(bet)


def _seed(form: QueryDict) -> str:
    seed = form.get("player_seed", "")
    if len(seed) > MAX_PLAYER_SEED:
        raise BadField(f"player_seed can have at most {MAX_PLAYER_SEED} characters.")
    return seed
