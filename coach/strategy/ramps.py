"""Bet ramps in forms and in words."""

from typing import Any

from django import forms

from blackjack.counting.ramp import STEPS, Ramp
from blackjack.rules import MAX_BET
from common.forms import Amount
from common.numbers import signed


def step_name(number: int) -> str:
    return signed(number) + {STEPS[0]: " or less", STEPS[-1]: " or more"}.get(number, "")


def ramp_fields(ramp: Ramp) -> dict[str, int]:
    return {f"bet{number}": bet for number, bet in zip(STEPS, ramp.bets, strict=True)}


class _Needed(Amount):
    def clean(self, value: Any) -> Any:
        if (amount := super().clean(value)) is None:
            raise forms.ValidationError(f"“{self.label}” is empty.")
        return amount


class _Bet(_Needed):
    def __init__(self, number: int) -> None:
        super().__init__(f"Bet at {step_name(number)}", 1, MAX_BET)
        self.count = step_name(number)
        self.widget.attrs["aria-label"] = self.label

    def clean(self, value: Any) -> int:
        bet = super().clean(value)
        if bet % 1:
            raise forms.ValidationError(f"“{self.label}” must be a whole number of chips.")
        return int(bet)


class RampForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {f"bet{number}": _Bet(number) for number in STEPS}

    @property
    def steps(self) -> list[forms.BoundField]:
        return [self[f"bet{number}"] for number in STEPS]

    @property
    def ramp(self) -> Ramp:
        return Ramp(tuple(self.cleaned_data[field.name] for field in self.steps))


class WorthForm(RampForm):
    bankroll = _Needed("Bankroll", 1, 10_000_000)
