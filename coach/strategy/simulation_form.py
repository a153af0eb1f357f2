"""The simulator's options, as people type them."""

import re
import secrets
from typing import Any
from urllib.parse import unquote_plus

from django import forms
from django.http import QueryDict

from blackjack.counting.count import TAGS
from blackjack.counting.ramp import HIGHEST_BET, USUAL, Ramp
from blackjack.house_rules import FIELDS
from blackjack.rules import MAX_SEATS, Rules
from blackjack.simulation.options import LARGEST_TAG, MOST_ROUNDS, Options, usual_indices
from coach.game_form import CountedGameForm
from coach.strategy.plan_form import Indices
from coach.strategy.ramps import SitOut
from common.forms import Amount, valid

_USUAL_ROUNDS = 10**8
_MOST_JOBS = 1024
_MULTIPLES = {"k": 10**3, "m": 10**6, "million": 10**6, "b": 10**9, "billion": 10**9}


def _whole(name: str, least: int, most: int) -> Amount:
    return Amount(name, least, most, units=_MULTIPLES, is_whole=True, required=False)


class SimulationForm(forms.Form):
    """When it is valid, `cleaned_data` has the `options`."""

    rules = forms.CharField(required=False)
    bets = forms.CharField(required=False)
    sit_out = SitOut("--sit-out")
    tags = forms.CharField(required=False)
    others = _whole("--others", 0, MAX_SEATS - 1)
    rounds = forms.CharField(required=False)
    seed = _whole("--seed", 0, 2**64 - 1)
    jobs = _whole("--jobs", 1, _MOST_JOBS)

    def clean_rules(self) -> Rules:
        fields = QueryDict(mutable=True)
        text = unquote_plus(self.cleaned_data["rules"]).lower().strip("?&;, ")
        for pair in filter(None, re.split(r"[&;,\s]+(?=\w+\s*=)", text)):
            name, equals, value = map(str.strip, pair.partition("="))
            if not equals or name not in ("table", *FIELDS):
                raise forms.ValidationError(
                    f"--rules takes name=value pairs, and {name[:20]!r} is not one. "
                    f"The names are {', '.join(FIELDS)}."
                )
            fields[name] = value
        rules: Rules = valid(CountedGameForm(fields))["rules"]
        return rules

    def clean_bets(self) -> tuple[int, ...]:
        bets = re.sub(r"(?<=\d)-", ",", self.cleaned_data["bets"])
        return _each(bets, Amount("--bets", 0, HIGHEST_BET, is_whole=True)) or USUAL.bets

    def clean_tags(self) -> tuple[float, ...]:
        tag = Amount("--tags", -LARGEST_TAG, LARGEST_TAG, units={})
        return _each(self.cleaned_data["tags"], tag) or TAGS

    def clean_rounds(self) -> int:
        text = self.cleaned_data["rounds"].replace("_", "")
        if re.fullmatch(r"[0-9.]{1,9}e\+?[0-9]{1,2}", text, re.IGNORECASE) and text.count(".") < 2:
            text = f"{float('0' + text):f}"
        return int(_whole("--rounds", 1, MOST_ROUNDS).clean(text) or _USUAL_ROUNDS)

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        indices = self.data.get("indices") or usual_indices(given["tags"])
        try:
            given["options"] = Options(
                given["rules"],
                Ramp(given["bets"], given["sit_out"]),
                Indices().clean(indices),
                given["rounds"],
                secrets.randbelow(10**9) if given["seed"] is None else given["seed"],
                given["tags"],
                given["others"] or 0,
            )
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


def _each(text: str, amount: Amount) -> tuple[Any, ...]:
    return tuple(map(amount.clean, re.findall(r"[^\s,;/()\[\]]+", text)))
