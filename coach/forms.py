"""The forms of the calculator and the strategy page."""

import re
from typing import Any, Self

from django import forms
from django.http import HttpRequest

from blackjack import house_rules
from blackjack.house_rules import Fields
from blackjack.rules import CASINO, CLASSIC, CUSTOM, TABLES, Rules
from coach import calculator
from common.forms import first_error
from common.http import wants_json
from game.house_form import RulesForm
from game.sessions import session_of

# The prefix of the fields of rules to compare with.
OTHER = "vs"


class _CardsInput(forms.TextInput):
    def __init__(self, example: str) -> None:
        super().__init__(
            {"placeholder": example, "autocomplete": "off", "autocapitalize": "characters"}
        )

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        """A field may be repeated, as in `player=K&player=6`."""
        return ",".join(data.getlist(name))


class GameForm(forms.Form):
    """`table=NAME`, or house rules. When it is valid, `cleaned_data` has the `rules`."""

    table = forms.Field(required=False)
    default = CASINO
    # What `table=custom` means with no house rules.
    custom = CUSTOM

    @classmethod
    def of(cls, request: HttpRequest, **options: Any) -> Self:
        """A page shows the player's own Custom table."""
        form, session = cls(request.GET, **options), session_of(request)
        if request.GET.get("table") == CUSTOM.name and not wants_json(request) and session.player:
            form.custom = session.seat(CUSTOM).rules
        return form

    def clean(self) -> None:
        fields = RulesForm(self.data, prefix=self.prefix)
        name = (self.cleaned_data["table"] or "").strip().lower()
        name = name or (CUSTOM if fields.is_given else self.default).name
        if name not in TABLES:
            raise forms.ValidationError(f"table must be one of {', '.join(TABLES)}.")
        if not fields.is_valid():
            raise forms.ValidationError(first_error(fields))
        rules = self.custom if name == CUSTOM.name else TABLES[name]
        if fields.is_given and name == CUSTOM.name:
            rules = fields.cleaned_data["rules"]
        elif fields.is_given and fields.cleaned_data["rules"] != rules:
            raise forms.ValidationError(f"The {name} table's rules are fixed. Use table=custom.")
        self.cleaned_data["rules"] = rules


def game_query(rules: Rules) -> Fields:
    """What a link needs for a GameForm to read these rules."""
    return {"table": rules.name} | (
        house_rules.to_fields(rules) if rules.name == CUSTOM.name else {}
    )


class HandForm(GameForm):
    """When it is valid, `cleaned_data` has the `decision`, unless a hand is optional and absent."""

    player = forms.Field(required=False, widget=_CardsInput("A7, 10 6 or 16"))
    dealer = forms.Field(required=False, widget=_CardsInput("K"))
    seen = forms.Field(required=False, widget=_CardsInput("5 5 A"))
    default = CLASSIC

    def __init__(self, data: Any, *, needs_hand: bool) -> None:
        super().__init__(data, auto_id=False)
        self.needs_hand = needs_hand

    def clean(self) -> None:
        super().clean()
        typed = {name: self.cleaned_data[name] for name in calculator.LABELS}
        if self.needs_hand or typed["player"] or typed["dealer"] or typed["seen"]:
            try:
                self.cleaned_data["decision"] = calculator.read(self.cleaned_data["rules"], **typed)
            except calculator.BadHand as error:
                raise forms.ValidationError(str(error)) from None


class Amount(forms.FloatField):
    """A positive number, with "1,000" and "1 000" as a thousand, and "2,5" as two and a half."""

    def __init__(self, label: str, least: float, most: int) -> None:
        message = f"“{label}” must be a number from {least:g} to {most:,}."
        super().__init__(
            label=label,
            min_value=least,
            max_value=most,
            required=False,
            widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
        )

    def to_python(self, value: Any) -> Any:
        text = re.sub(r"(?<=\d)[,\s](?=\d{3}(\D|$))", "", str(value or "").strip())
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
            raise forms.ValidationError(
                f"In “{self.label}”, the point could mark thousands or decimals."
            )
        return super().to_python(text.replace(",", "."))


class TripForm(forms.Form):
    bankroll = Amount("Bankroll", 1, 10_000_000)
    bet = Amount("Bet", 1, 100_000)
    hours = Amount("Hours", 0.5, 1000)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["bankroll"] < self.cleaned_data["bet"]:
            raise forms.ValidationError("“Bankroll” must cover at least one bet.")
