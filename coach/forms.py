"""The calculator's form."""

from typing import Any

from django import forms

from coach import calculator
from game.engine.rules import CLASSIC, TABLES, Rules


class _CardsInput(forms.TextInput):
    def __init__(self, example: str) -> None:
        super().__init__(
            {"placeholder": example, "autocomplete": "off", "autocapitalize": "characters"}
        )

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        """A field may be repeated, as in `player=K&player=6`."""
        return ",".join(data.getlist(name))


class HandForm(forms.Form):
    """When it is valid, `cleaned_data` has the `decision`, unless a hand is optional and absent."""

    table = forms.Field(required=False)
    player = forms.Field(required=False, widget=_CardsInput("10 6"))
    dealer = forms.Field(required=False, widget=_CardsInput("K"))
    seen = forms.Field(required=False, widget=_CardsInput("5 5 A"))

    def __init__(self, data: Any, *, needs_hand: bool) -> None:
        super().__init__(data, auto_id=False)
        self.needs_hand = needs_hand

    def clean_table(self) -> Rules:
        if rules := TABLES.get((self.cleaned_data["table"] or "").strip().lower() or CLASSIC.name):
            return rules
        raise forms.ValidationError(f"table must be one of {', '.join(TABLES)}.")

    def clean(self) -> None:
        typed = {name: self.cleaned_data[name] for name in ("player", "dealer", "seen")}
        if not self.errors and (self.needs_hand or any(typed.values())):
            try:
                self.cleaned_data["decision"] = calculator.read(self.cleaned_data["table"], **typed)
            except calculator.BadHand as error:
                raise forms.ValidationError(str(error)) from None
