"""A player's settings for counting at the tables. They are among their preferences."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest

from blackjack.counting.ramp import STEPS, Ramp
from blackjack.rules import MAX_BET
from coach.bets import step_name
from coach.forms import Amount
from players import preferences

_DISPLAYS = {"off": "Off", "hidden": "Hidden until I tap it", "shown": "Always shown"}
_SWITCHES = {
    "checks": "Ask me for the running count, about every fourth round",
    "nodepth": "Hide the number of cards left",
    "nototals": "Hide the hands' totals",
}


@dataclass(frozen=True)
class Settings:
    count: str
    checks: bool
    nodepth: bool
    nototals: bool
    ramp: Ramp | None

    @property
    def is_unused(self) -> bool:
        return self.count == "off" and not (self.checks or self.ramp)


def settings_of(request: HttpRequest) -> Settings:
    chosen = preferences.chosen(request)
    count, bets = chosen.get("count", ""), chosen.get("ramp", "").split("-")
    is_ramp = len(bets) == len(STEPS) and all(map(str.isdecimal, bets))
    return Settings(
        count=count if count in _DISPLAYS else "off",
        ramp=Ramp(tuple(map(int, bets))) if is_ramp else None,
        **{name: chosen.get(name) == "on" for name in _SWITCHES},
    )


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


class SettingsForm(forms.Form):
    count = forms.ChoiceField(
        choices=_DISPLAYS,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), f"count must be one of {', '.join(_DISPLAYS)}."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label in _SWITCHES.items():
            self.fields[name] = forms.BooleanField(label=label, required=False)

    @property
    def switches(self) -> list[forms.BoundField]:
        return [self[name] for name in _SWITCHES]

    @property
    def chosen(self) -> dict[str, str]:
        on = {name: "on" if self.cleaned_data[name] else "off" for name in _SWITCHES}
        return {"count": self.cleaned_data["count"]} | on
