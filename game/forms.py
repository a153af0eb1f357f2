"""The fields of a move, read as people type them."""

import re
from decimal import Decimal

from django import forms
from django.core.validators import MaxLengthValidator
from django.http import QueryDict

from blackjack.round import BadBet, check_bet
from blackjack.rules import MAX_BET
from blackjack.shuffle import MAX_PLAYER_SEED
from common.forms import Word
from game.seat import Seat

_LONG_SEED = f"player_seed can have at most {MAX_PLAYER_SEED} characters."


class _Step(forms.Field):
    def to_python(self, value: str | None) -> int:
        if not (step := re.fullmatch(r"\s*(-?\d{1,18})\s*", value or "")):
            raise forms.ValidationError("Send step, the whole number from the state that you saw.")
        return int(step[1])


class _Bet(forms.Field):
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


class StepForm(forms.Form):
    """Which state the sender saw."""

    step = _Step()


class MoveForm(StepForm):
    round = Word()
    commitment = Word()


class DealForm(forms.Form):
    bet = _Bet()
    # Any text will do, exactly as it was sent. A CharField would refuse a NUL.
    player_seed = forms.Field(
        required=False, validators=[MaxLengthValidator(MAX_PLAYER_SEED, _LONG_SEED)]
    )

    def __init__(self, data: QueryDict, seat: Seat) -> None:
        super().__init__(data)
        self.seat = seat
        if not seat.rules.betting:
            del self.fields["bet"]

    def clean_bet(self) -> int:
        bet: int = self.cleaned_data["bet"]
        try:
            check_bet(bet, self.seat.chips)
        except BadBet as error:
            raise forms.ValidationError(str(error)) from None
        return bet

    def clean_player_seed(self) -> str:
        return self.cleaned_data["player_seed"] or ""
