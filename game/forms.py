"""The fields of a move, read as people type them."""

import re
from decimal import Decimal

from django import forms
from django.core.validators import MaxLengthValidator
from django.http import QueryDict

from blackjack.round import BadBet, check_bet
from blackjack.rules import MAX_BET
from blackjack.shuffle import MAX_PLAYER_SEED
from common.forms import Amount, Word

_LONG_SEED = f"player_seed can have at most {MAX_PLAYER_SEED} characters."


class _Step(forms.Field):
    def to_python(self, value: str | None) -> int:
        if not (step := re.fullmatch(r"\s*(-?\d{1,18})\s*", value or "")):
            raise forms.ValidationError("Send step, the whole number from the state that you saw.")
        return int(step[1])


class StepForm(forms.Form):
    """Which state the sender saw."""

    step = _Step()


class MoveForm(StepForm):
    round = Word()
    commitment = Word()


class DealForm(forms.Form):
    bet = Amount("Bet", 1, MAX_BET, is_whole=True)
    # Any text will do, exactly as it was sent. A CharField would refuse a NUL.
    player_seed = forms.Field(
        required=False, validators=[MaxLengthValidator(MAX_PLAYER_SEED, _LONG_SEED)]
    )

    def __init__(self, data: QueryDict, chips: Decimal | None) -> None:
        """`chips` is the player's balance, or None where no bet is wanted."""
        super().__init__(data)
        self.chips = chips or Decimal(0)
        if chips is None:
            del self.fields["bet"]

    def clean_bet(self) -> int:
        bet: int = self.cleaned_data["bet"]
        try:
            check_bet(bet, self.chips)
        except BadBet as error:
            raise forms.ValidationError(str(error)) from None
        return bet

    def clean_player_seed(self) -> str:
        return self.cleaned_data["player_seed"] or ""
