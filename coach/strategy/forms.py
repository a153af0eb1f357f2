"""The forms of the calculator and of a trip's cost."""

from typing import Any

from django import forms

from blackjack.odds.given import BadHand
from blackjack.rules import CLASSIC
from coach.game_form import GameForm
from coach.strategy import calculator
from common.amounts import HOURS
from common.forms import Amount


class _CardsInput(forms.TextInput):
    def __init__(self, example: str) -> None:
        super().__init__(
            {"placeholder": example, "autocomplete": "off", "autocapitalize": "characters"}
        )

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        """A field may be repeated, as in `player=K&player=6`."""
        return ",".join(data.getlist(name))


class HandForm(GameForm):
    """If a hand was given, `cleaned_data` has its `reading` and its `decision`."""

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
                reading = self.cleaned_data["reading"] = calculator.read(**typed)
                rules = self.cleaned_data["rules"]
                self.cleaned_data["decision"] = calculator.decision_for(rules, reading)
            except BadHand as error:
                raise forms.ValidationError(str(error)) from None


class TripForm(forms.Form):
    bankroll = Amount("Bankroll", 1, 10_000_000)
    bet = Amount("Bet", 1, 100_000)
    hours = Amount("Hours", 0.5, 1000, units=HOURS)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["bankroll"] < self.cleaned_data["bet"]:
            raise forms.ValidationError("“Bankroll” must cover at least one bet.")
