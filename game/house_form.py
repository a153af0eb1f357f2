"""House rules, from a form or a link."""

import re
from typing import Any

from django import forms

from blackjack import house_rules
from blackjack.rules import Rules
from game.house_wording import FIELD_WORDS

# What people write between the two numbers of "6:5" or "9-11".
_SEPARATOR = re.compile(r"(?<=\d)\s*(to|[-\u2013:/])\s*(?=\d)")


class _RuleField(forms.ChoiceField):
    def __init__(self, name: str) -> None:
        words = FIELD_WORDS[name]
        super().__init__(
            choices=[(choice, words.choices[choice]) for choice in house_rules.choices_of(name)],
            label=words.label,
            help_text=words.meaning,
            required=False,
        )
        self.separator = ":" if name == "blackjack" else "-"

    def to_python(self, value: Any) -> str:
        text = str(value or "").strip().lower().removesuffix("%").strip()
        return _SEPARATOR.sub(self.separator, text)

    def validate(self, value: Any) -> None:
        """`house_rules.from_fields` does, since one field can depend on another."""


class RulesForm(forms.Form):
    """When it is valid, `cleaned_data` has the `rules`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {name: _RuleField(name) for name in house_rules.FIELDS}

    @classmethod
    def showing(cls, rules: Rules, prefix: str | None = None) -> "RulesForm":
        return cls(initial=house_rules.to_fields(rules), prefix=prefix)

    @property
    def is_given(self) -> bool:
        return any(field.data for field in self)

    def clean(self) -> None:
        try:
            self.cleaned_data["rules"] = house_rules.from_fields(self.cleaned_data)
        except house_rules.BadRules as error:
            raise forms.ValidationError(str(error)) from None
