"""The fields of a new room, and of the requests in one."""

from django import forms

from common.forms import Amount
from players import names

_LEAST_SECONDS, _MOST_SECONDS, _MOST_ROUNDS = 2, 120, 100
USUAL_SECONDS = 30


class NameForm(forms.Form):
    name = forms.Field(error_messages={"required": "Type a name for the others to see."})

    def clean_name(self) -> str:
        name = names.clean(self.cleaned_data["name"])
        if len(name) > names.LONGEST:
            raise forms.ValidationError(f"A name can have at most {names.LONGEST} characters.")
        if not name.isprintable() or names.is_blank(name):
            raise forms.ValidationError("A name must be made of characters that can be seen.")
        return name


class RoomForm(NameForm):
    seconds = Amount("seconds", 0, _MOST_SECONDS, units={"s": 1}, is_whole=True, required=False)
    rounds = Amount("rounds", 0, _MOST_ROUNDS, units={}, is_whole=True, required=False)

    def clean_seconds(self) -> int:
        seconds: int | None = self.cleaned_data["seconds"]
        if seconds and seconds < _LEAST_SECONDS:
            raise forms.ValidationError(
                f"seconds must be 0, or from {_LEAST_SECONDS} to {_MOST_SECONDS}."
            )
        return USUAL_SECONDS if seconds is None else seconds

    def clean_rounds(self) -> int:
        return self.cleaned_data["rounds"] or 0


class SeatForm(forms.Form):
    seat = Amount("seat", 0, 6, units={}, is_whole=True)


class SinceForm(forms.Form):
    since = Amount("since", 0, 10**15, units={}, is_whole=True)
