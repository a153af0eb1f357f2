"""Which drill an address names, a player's answer, and the date of their trip."""

import datetime
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from blackjack import house_rules
from blackjack.rules import Action, Rules
from coach.game_form import OTHER, GameForm
from common.forms import valid, word
from game.addresses import with_own_game
from game.forms import StepForm
from game.house_form import RulesForm
from learn.basic import drills
from learn.basic.exam import Exam
from learn.models import Learner
from learn.services import Answer

_FOCUSES = (*drills.KINDS, drills.MISSES)
_SPELLINGS = {"stand": Action.STAY, "pairs": "pair"}
_FURTHEST_TRIP = datetime.timedelta(days=366)


class TripForm(forms.Form):
    """A browser sends a date as 2031-03-17. In 3/4/2031 either figure could be the month."""

    date = forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y"],
        error_messages={"invalid": "Write the date with its year first, such as 2031-03-17."},
    )

    def __init__(self, data: Mapping[str, Any], today: datetime.date) -> None:
        super().__init__(data)
        self.today = today

    def clean_date(self) -> datetime.date | None:
        date: datetime.date | None = self.cleaned_data["date"]
        if date and date < self.today:
            raise ValidationError("That date has passed.")
        if date and date > self.today + _FURTHEST_TRIP:
            raise ValidationError("Pick a date within the next year.")
        return date


def rules_of(request: HttpRequest) -> Rules:
    rules: Rules = valid(GameForm.of(request))["rules"]
    return rules


def casino_rules(request: HttpRequest, needed_for: str) -> Rules:
    rules: Rules = valid(GameForm(with_own_game(request)))["rules"]
    if not rules.betting:
        raise ValidationError(f"Only casino rules have {needed_for}.")
    return house_rules.as_game(rules)


def drill_of(request: HttpRequest, learner: Learner) -> drills.Drill:
    rules, other = rules_of(request), RulesForm(request.GET, prefix=OTHER)
    only, cell = (_word(request.GET.get(name, "")) for name in ("only", "cell"))
    if only and only not in _FOCUSES:
        raise ValidationError(f"only must be one of {', '.join(_FOCUSES)}.")
    if bool(only) + bool(cell) + other.is_given > 1:
        raise ValidationError("Narrow a drill in one way: by only, by cell, or by other rules.")
    if other.is_given:
        if not rules.betting:
            raise ValidationError("Only casino rules can be compared.")
        return drills.Drill(rules, other=house_rules.as_game(valid(other)["rules"]))
    result = learner.result_for(rules) if only == drills.MISSES else None
    misses = Exam.load(result).misses if result else []
    return drills.Drill(rules, only, cell, missed=[question for question, _ in misses])


def quiz_answer(request: HttpRequest) -> Answer:
    step, sent = valid(StepForm(request.POST))["step"], request.POST
    return Answer(step, sent.get("action", "").strip(), sent.get("asked", ""))


def hand_answer(request: HttpRequest) -> Answer:
    answer = quiz_answer(request)
    try:
        return replace(answer, action=Action(_word(answer.action)))
    except ValueError:
        message = "action must be one of the question's actions, such as hit."
        raise ValidationError(message) from None


def _word(text: str) -> str:
    return _SPELLINGS.get(word(text), word(text))
