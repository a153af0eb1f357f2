"""What forms share."""

from typing import Any

from django import forms

from common import amounts
from common.numbers import number


def first_error(*given: forms.Form) -> str:
    """Pages and JSON both show one error at a time. It is empty if the forms are all valid."""
    return next((str(errors[0]) for form in given for errors in form.errors.values()), "")


def valid(form: forms.Form) -> dict[str, Any]:
    """Its cleaned data, for a view that answers a `ValidationError` with a 400."""
    if not form.is_valid():
        raise forms.ValidationError(first_error(form))
    return form.cleaned_data


class Word(forms.Field):
    """Optional text, in which letter case and the spaces around it don't matter."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: str | None) -> str:
        return word(value)


class Choice(forms.ChoiceField):
    """One of some words, or none. `name` is the field's, for its error."""

    def __init__(self, name: str, label: str, choices: dict[str, str]) -> None:
        invalid = f"{name} must be one of {', '.join(filter(None, choices))}."
        super().__init__(
            label=label, choices=choices, required=False, error_messages={"invalid_choice": invalid}
        )

    def to_python(self, value: str | None) -> str:
        return word(value)


class Amount(forms.Field):
    """Every number that a person types: a bet, a bankroll, some hours or a count."""

    def __init__(
        self,
        label: str,
        least: float,
        most: int,
        *,
        units: amounts.Units = amounts.CHIPS,
        is_whole: bool = False,
        required: bool = True,
    ) -> None:
        self.least, self.most, self.units, self.is_whole = least, most, units, is_whole
        self.wanted = f"{'a whole' if is_whole else 'a'} number from {least:g} to {most:,}"
        super().__init__(
            label=label,
            required=required,
            widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
            error_messages={"required": f"“{label}” is empty. It takes {self.wanted}."},
        )

    def to_python(self, value: object) -> int | float | None:
        if not (text := "" if value is None else str(value).strip()):
            return None
        wrong = forms.ValidationError(f"“{self.label}” must be {self.wanted}.")
        try:
            amount = amounts.read(text, self.units)
        except amounts.UnclearMark:
            message = f"In “{self.label}”, the point or comma could mark thousands or decimals."
            raise forms.ValidationError(message) from None
        except amounts.NotAnAmount:
            raise wrong from None
        if not self.least <= amount <= self.most or (self.is_whole and amount % 1):
            raise wrong
        return number(amount)


def word(text: str | None) -> str:
    return (text or "").strip().lower()
