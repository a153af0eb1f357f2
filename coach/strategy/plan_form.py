"""The planner's fields. The simulator's command reads its indices the same way."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from blackjack.counting.best_ramp import AMOUNTS
from blackjack.counting.ramp import HIGHEST_BET, USUAL
from coach.strategy.edges import ROUNDS_AN_HOUR
from coach.strategy.indices import TOP
from coach.strategy.ramps import RampForm, ramp_fields
from common.amounts import HOURS
from common.forms import Amount, word

_USUAL = {"bankroll": 10_000, "hours": 4, "pace": ROUNDS_AN_HOUR, "risk": 5, "indices": "all"}
_WIDEST = 100


class Indices(forms.Field):
    """How many of the best, or None for all."""

    def __init__(self) -> None:
        super().__init__(label="Indices", required=False)

    def to_python(self, value: object) -> int | None:
        text = re.sub(r"^(the )?(best|top) ?", "", word(str(value or "all")) or "all")
        if not re.fullmatch(r"all|none|[0-9]{1,3}", text):
            raise forms.ValidationError("indices must be all, none or how many of the best.")
        return None if text == "all" else 0 if text == "none" else int(text)


class Spread(NamedTuple):
    times: float
    # The bets to choose from.
    amounts: Sequence[int] = AMOUNTS


class _Spread(forms.Field):
    """Such as "12", "12x" or "1-12". Or a table's limits, such as "25 to 300"."""

    def __init__(self) -> None:
        attributes = {"placeholder": "e.g. 12", "autocomplete": "off"}
        super().__init__(required=False, widget=forms.TextInput(attributes))

    def to_python(self, value: object) -> Spread | None:
        ends = re.split(r"(?<=.)(?:to|[-:/\u2013])", word(str(value or "")))
        times = Amount("Spread", 1, _WIDEST, units={"x": 1}, required=False)
        if len(ends) != 2 or ends[0].strip() == "1":
            found = times.clean(ends[-1] if len(ends) == 2 else value)
            return Spread(found) if found else None
        lowest, highest = map(Amount("Spread", 1, HIGHEST_BET, is_whole=True).clean, ends)
        between = (amount for amount in AMOUNTS if lowest < amount < highest)
        if not lowest <= highest <= _WIDEST * lowest:
            raise forms.ValidationError(f"“Spread” must end at 1 to {_WIDEST} times its start.")
        return Spread(_WIDEST, sorted({lowest, *between, highest}))


class PlanForm(RampForm):
    """With a `spread`, the bets are to be chosen, and the given ones are ignored."""

    highest_bet = HIGHEST_BET
    bankroll = Amount("Bankroll", 1, 10_000_000)
    hours = Amount("Trip, in hours", 0.5, 100_000, units=HOURS)
    pace = Amount("Rounds an hour", 1, 1000, units={}, is_whole=True)
    risk = Amount("Risk, %", 0.01, 99, units={"%": 1, "percent": 1})
    spread = _Spread()
    indices = Indices()

    def __init__(self, sent: QueryDict) -> None:
        usual: dict[str, Any] = ramp_fields(USUAL) | _USUAL | {"spread": ""}
        is_chosen = bool(sent.get("spread", "").strip())
        names = (name for name in usual if not (is_chosen and name.startswith("bet")))
        super().__init__(usual | {name: sent[name] for name in names if name in sent})

    @property
    def index_choices(self) -> list[tuple[str, str, bool]]:
        """Each one's value, its words, and whether it is the chosen one."""
        chosen = self.cleaned_data.get("indices")
        few = sorted({5, 10, 18, TOP, 22, chosen or TOP}, reverse=True)
        return [
            ("all", "All", chosen is None),
            *((str(n), f"The best {n}", n == chosen) for n in few),
            ("none", "None", chosen == 0),
        ]
