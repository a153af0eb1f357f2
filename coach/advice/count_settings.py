"""A player's settings for counting at the tables. They are among their preferences."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest

from blackjack.counting.ramp import STEPS, Ramp
from players import preferences

_DISPLAYS = {"off": "Off", "hidden": "Hidden until I tap it", "shown": "Always shown"}
_SWITCHES = {
    "checks": "Ask me for the running count, about every fourth round",
    "nodepth": "Hide the number of cards left",
    "nototals": "Hide the hands' totals",
}


@dataclass(frozen=True)
class CountSettings:
    count: str
    checks: bool
    nodepth: bool
    nototals: bool
    ramp: Ramp | None

    @property
    def is_unused(self) -> bool:
        return self.count == "off" and not (self.checks or self.ramp)


def count_settings(request: HttpRequest) -> CountSettings:
    chosen = preferences.chosen(request)
    count, bets = chosen.get("count", ""), chosen.get("ramp", "").split("-")
    is_ramp = len(bets) == len(STEPS) and all(map(str.isdecimal, bets))
    return CountSettings(
        count=count if count in _DISPLAYS else "off",
        ramp=Ramp(tuple(map(int, bets))) if is_ramp else None,
        **{name: chosen.get(name) == "on" for name in _SWITCHES},
    )


class CountSettingsForm(forms.Form):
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
