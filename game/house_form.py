"""House rules, from a form or a link."""

import re
from typing import Any

from django import forms

from blackjack import house_rules
from blackjack.house_rules import DEPTHS
from blackjack.rules import CASINO, Rules
from game.house_wording import FIELD_WORDS, cut_off

# What people write between the two numbers of "6:5" or "9-11".
_SEPARATOR = re.compile(r"(?<=\d)\s*(to|[-\u2013:/])\s*(?=\d)")
_YES, _NO = ("yes", "y", "on", "true", "allowed"), ("no", "n", "off", "false", "none")
# For each field, other ways to write its choices.
_SPELLINGS: dict[str, dict[str, tuple[str, ...]]] = {
    "decks": {"1": ("single", "one"), "2": ("double", "two"), "6": ("six",), "8": ("eight",)},
    "soft17": {"hit": ("h17", "h", "hits"), "stand": ("s17", "s", "stands", "stay")},
    "blackjack": {"3:2": ("1.5",), "6:5": ("1.2",), "1:1": ("even", "even money")},
    "double": {"any": ("doa", "da2", "any two", "all"), "9-11": ("d9",), "10-11": ("d10",)},
    "das": {"yes": (*_YES, "das"), "no": (*_NO, "ndas")},
    "rsa": {"yes": (*_YES, "rsa"), "no": (*_NO, "nrsa")},
    "surrender": {"late": (*_YES, "ls"), "none": (*_NO, "ns")},
    "hole": {"peek": (*_YES, "american"), "none": (*_NO, "enhc", "european")},
}
_UNIT = re.compile(r" ?(%|decks?|hands?|(?<=\d)d)$")
_DECKS = r"\d|\d?\.\d{1,3}"


class _RuleField(forms.ChoiceField):
    def __init__(self, name: str) -> None:
        self.name, words = name, FIELD_WORDS[name]
        super().__init__(
            # Listed only when the field is shown. Every answer in a drill reads two of these forms.
            choices=self.listed,
            label=words.label,
            help_text=words.meaning,
            required=False,
        )
        self.separator = ":" if name == "blackjack" else "-"
        spellings = _SPELLINGS.get(name, {}).items()
        self.meanings = {other: choice for choice, others in spellings for other in others}

    def listed(self) -> list[tuple[str, str]]:
        words = FIELD_WORDS[self.name].choices
        return [(choice, words[choice]) for choice in house_rules.choices_of(self.name)]

    def to_python(self, value: Any) -> str:
        text = _UNIT.sub("", " ".join(str(value or "").lower().split()))
        return self.meanings.get(text) or _SEPARATOR.sub(self.separator, text)

    def validate(self, value: Any) -> None:
        """`house_rules.from_fields` does, since one field can depend on another."""


class _Depth(_RuleField):
    """A percentage. It may be given as "1.5 decks" cut off, or as "4.5/6" decks dealt."""

    def __init__(self, decks: forms.BoundField) -> None:
        super().__init__("dealt")
        chosen = decks.field.to_python(decks.value())
        self.decks = int(chosen if chosen in house_rules.FIELDS["decks"] else CASINO.decks)

    def listed(self) -> list[tuple[str, str]]:
        return [(str(dealt), f"{dealt}%, {cut_off(self.decks, dealt)}") for dealt in DEPTHS]

    def to_python(self, value: Any) -> str:
        text = " ".join(str(value or "").lower().replace(",", ".").split())
        if found := re.fullmatch(rf"({_DECKS}) ?(decks? ?(cut|off|cut off)?|cut off)", text):
            return self._checked(text, 100 - 100 * float(found[1]) / self.decks)
        if found := re.fullmatch(
            rf"({_DECKS}) ?(?:(?:/|of) ?([1-9])(?: decks?)?|decks? dealt)", text
        ):
            return self._checked(text, 100 * float(found[1]) / int(found[2] or self.decks))
        if re.fullmatch(_DECKS, text):
            raise forms.ValidationError(
                f"dealt={text} is unclear. Write a percentage, or “{text} decks cut off”."
            )
        return super().to_python(text.removesuffix(" dealt"))

    def _checked(self, text: str, percent: float) -> str:
        if (dealt := round(percent)) not in DEPTHS:
            raise forms.ValidationError(
                f"“{text}” means {dealt}% dealt. It must be from {DEPTHS[0]} to {DEPTHS[-1]}."
            )
        return str(dealt)


class RulesForm(forms.Form):
    """When it is valid, `cleaned_data` has the `rules`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {name: _RuleField(name) for name in house_rules.FIELDS if name != "dealt"}
        self.fields["dealt"] = _Depth(self["decks"])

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
