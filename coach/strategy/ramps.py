"""Bet ramps in forms and in words."""

from typing import Any

from django import forms

from blackjack.counting.ramp import SIT_OUTS, STEPS, Ramp
from blackjack.rules import MAX_BET
from common.forms import Amount, word
from common.numbers import signed
from players.preferences import NO_RAMP


def step_name(number: int, lowest: int = STEPS[0]) -> str:
    return signed(number) + {lowest: " or less", STEPS[-1]: " or more"}.get(number, "")


def in_short(ramp: Ramp) -> list[tuple[str, int]]:
    """Each count with its bet. Those that `sit_out` passes come first, as one."""
    steps = [(signed(n), ramp.bet(n)) for n in STEPS if ramp.sit_out is None or n > ramp.sit_out]
    return steps if ramp.sit_out is None else [(f"≤{signed(ramp.sit_out)}", 0), *steps]


def ramp_fields(ramp: Ramp) -> dict[str, int | str]:
    bets = {f"bet{number}": bet for number, bet in zip(STEPS, ramp.bets, strict=True)}
    return {**bets, "sit_out": "" if ramp.sit_out is None else ramp.sit_out}


def ramp_settings(ramp: Ramp) -> dict[str, str]:
    """As a player's preferences keep it."""
    sit_out = NO_RAMP if ramp.sit_out is None else str(ramp.sit_out)
    return {"ramp": "-".join(map(str, ramp.bets)), "ramp_sit_out": sit_out}


def ramp_in(chosen: dict[str, str]) -> Ramp | None:
    """The reverse of `ramp_settings`."""
    bets, sit_out = chosen.get("ramp", NO_RAMP), chosen.get("ramp_sit_out", NO_RAMP)
    if bets == NO_RAMP:
        return None
    return Ramp(tuple(map(int, bets.split("-"))), None if sit_out == NO_RAMP else int(sit_out))


class _Bet(Amount):
    def __init__(self, number: int, most: int) -> None:
        super().__init__(f"Bet at {step_name(number)}", 0, most, is_whole=True)
        self.count = step_name(number)
        self.widget.attrs["aria-label"] = self.label


class SitOut(Amount):
    def __init__(self, label: str = "Sit out at") -> None:
        super().__init__(label, SIT_OUTS[0], SIT_OUTS[-1], units={}, is_whole=True, required=False)
        choices = [("", "Never"), *((count, f"≤ {signed(count)}") for count in reversed(SIT_OUTS))]
        self.widget = forms.Select(choices=choices)

    def to_python(self, value: object) -> int | float | None:
        return super().to_python(None if word(str(value)) in ("none", "never") else value)

    def prepare_value(self, value: object) -> object:
        """So that the list shows a count however it was written."""
        try:
            return self.to_python(value)
        except forms.ValidationError:
            return value


class RampForm(forms.Form):
    """When it is valid, `cleaned_data` has the `ramp`."""

    highest_bet = MAX_BET

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {f"bet{number}": _Bet(number, self.highest_bet) for number in STEPS}
        self.fields["sit_out"] = SitOut()

    @property
    def steps(self) -> list[forms.BoundField]:
        return [self[f"bet{number}"] for number in STEPS]

    def clean(self) -> None:
        if not self.errors:
            bets = tuple(self.cleaned_data[field.name] for field in self.steps)
            try:
                self.cleaned_data["ramp"] = Ramp(bets, self.cleaned_data["sit_out"]).checked()
            except ValueError as error:
                raise forms.ValidationError(str(error)) from None
