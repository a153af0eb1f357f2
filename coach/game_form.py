"""The game that a page is about, as its address names it."""

from typing import Any, Self

from django import forms
from django.http import HttpRequest

from blackjack.rules import CASINO, CUSTOM, TABLES
from common.forms import Word, first_error
from common.http import wants_json
from game.addresses import with_own_game
from game.house_form import RulesForm

# The prefix of the fields of rules to compare with.
OTHER = "vs"


class GameForm(forms.Form):
    """`table=NAME`, or house rules. When it is valid, `cleaned_data` has the `rules`."""

    table = Word()
    default = CASINO

    @classmethod
    def of(cls, request: HttpRequest, **options: Any) -> Self:
        """A page that names no game has the player's. JSON has the `default`."""
        return cls(request.GET if wants_json(request) else with_own_game(request), **options)

    def clean(self) -> None:
        fields = RulesForm(self.data, prefix=self.prefix)
        name = self.cleaned_data["table"] or (CUSTOM if fields.is_given else self.default).name
        if name not in TABLES:
            raise forms.ValidationError(f"table must be one of {', '.join(TABLES)}.")
        if not fields.is_valid():
            raise forms.ValidationError(first_error(fields))
        rules = TABLES[name]
        if fields.is_given and name == CUSTOM.name:
            rules = fields.cleaned_data["rules"]
        elif fields.is_given and fields.cleaned_data["rules"] != rules:
            raise forms.ValidationError(f"The {name} table's rules are fixed. Use table=custom.")
        self.cleaned_data["rules"] = rules


class CountedGameForm(GameForm):
    """A game in which cards can be counted."""

    def clean(self) -> None:
        super().clean()
        if not self.cleaned_data["rules"].betting:
            raise forms.ValidationError(
                "Counting is for casino rules: the other tables shuffle after every round."
            )
