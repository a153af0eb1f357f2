"""The fields of a move, read as people type them."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.http import QueryDict

from blackjack.round import IllegalAction
from blackjack.rules import MAX_BET
from blackjack.shuffle import MAX_PLAYER_SEED, commitment
from common.forms import first_error
from game.seat import DEAL, Seat

_BAD_STEP = "Send step, the whole number from the state that you saw."
_LONG_SEED = f"player_seed can have at most {MAX_PLAYER_SEED} characters."
_OTHER_GAME = "This page was out of date, so nothing was played. Here is the table as it is now."


class BadField(ValueError):
    pass


class _BetField(forms.Field):
    def to_python(self, value: str | None) -> int:
        text = (value or "").strip().replace("−", "-")
        if not text:
            raise forms.ValidationError(f"Choose a bet first, from 1 to {MAX_BET} chips.")
        # Three digits after a separator could be thousands or thousandths.
        if not re.fullmatch(r"[+-]?(\d{1,30}|\d{0,30}[.,](\d{1,2}|\d{4,30}))", text):
            message = f"The bet must be a number from 1 to {MAX_BET}, in digits alone."
            raise forms.ValidationError(message)
        bet = Decimal(text.replace(",", "."))
        if bet != int(bet):
            raise forms.ValidationError("The bet must be a whole number of chips.")
        return int(bet)


class _MoveForm(forms.Form):
    step = forms.RegexField(
        r"^-?\d{1,18}$",
        strip=True,
        error_messages=dict.fromkeys(
            ("required", "invalid", "null_characters_not_allowed"), _BAD_STEP
        ),
    )


class _DealForm(forms.Form):
    # Any text will do, exactly as it was sent. A CharField would refuse a NUL.
    player_seed = forms.Field(
        required=False, validators=[MaxLengthValidator(MAX_PLAYER_SEED, _LONG_SEED)]
    )


class _BetForm(_DealForm):
    bet = _BetField()
    field_order = ("bet",)


def step(form: QueryDict) -> int:
    return int(_cleaned(_MoveForm(form))["step"])


def move(name: str, form: QueryDict) -> Callable[[Seat], Seat]:
    def make(seat: Seat) -> Seat:
        # After a sign-in in another tab, the same step can be another game's.
        if form.get("round", "").strip().lower() not in ("", str(seat.round_id)):
            raise IllegalAction(_OTHER_GAME)
        # An illegal deal is refused as that, whatever its fields hold.
        if name != DEAL or seat.refusal(DEAL):
            return seat.move(name)
        # A new session is at step 0 too, but hasn't promised the shuffle that an older page shows.
        promised = form.get("commitment", "").strip().lower()
        if promised and promised != commitment(seat.next_seed):
            raise IllegalAction(_OTHER_GAME)
        fields = _cleaned(_BetForm(form) if seat.rules.betting else _DealForm(form))
        return seat.deal(bet=fields.get("bet", 1), player_seed=fields["player_seed"] or "")

    return make


def _cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise BadField(first_error(form))
    return form.cleaned_data
