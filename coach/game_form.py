"""The game that a page is about, as its address names it."""

from typing import Any, Self

from django import forms
from django.http import HttpRequest

from blackjack import house_rules
from blackjack.house_rules import Fields
from blackjack.rules import CASINO, CUSTOM, TABLES, Rules
from common.forms import Word, first_error
from common.http import wants_json
from game.house_form import RulesForm
from game.sessions import session_of

# The prefix of the fields of rules to compare with.
OTHER = "vs"


class GameForm(forms.Form):
    """`table=NAME`, or house rules. When it is valid, `cleaned_data` has the `rules`."""

    table = Word()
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
        name = self.cleaned_data["table"] or (CUSTOM if fields.is_given else self.default).name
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
    fields = house_rules.to_fields(rules) if rules.name == CUSTOM.name else {}
    return {"table": rules.name} | fields
