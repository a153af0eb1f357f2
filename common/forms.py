"""What forms share."""

import re
from typing import Any

from django import forms


def first_error(*given: forms.Form) -> str:
    """Pages and JSON both show one error at a time. It is empty if the forms are all valid."""
    return next((str(errors[0]) for form in given for errors in form.errors.values()), "")


class Word(forms.Field):
    """Optional text, in which letter case and the spaces around it don't matter."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: str | None) -> str:
        return (value or "").strip().lower()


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
