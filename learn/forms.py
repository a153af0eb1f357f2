"""Which drill an address names, and a player's answer."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from blackjack import house_rules
from blackjack.rules import Action, Rules
from coach.game_form import OTHER, GameForm
from common.forms import first_error
from common.http import wants_json
from game.forms import StepForm
from game.house_form import RulesForm
from learn.basic import drills
from learn.basic.exam import Exam
from learn.models import Learner, rules_from
from learn.services import Answer

_FOCUSES = (*drills.KINDS, drills.MISSES)
_SPELLINGS = {"stand": Action.STAY, "pairs": "pair"}


def rules_of(request: HttpRequest, learner: Learner) -> Rules:
    """A page that names no rules has the learner's own. JSON has the Casino's, as elsewhere."""
    return _named_rules(request) if wants_json(request) or _names_rules(request) else learner.rules


def exam_rules(request: HttpRequest, learner: Learner) -> Rules:
    rules = _named_rules(request) if _names_rules(request) else learner.rules
    if not rules.betting:
        raise ValidationError("Only casino rules have a test.")
    return rules_from(house_rules.to_fields(rules))


def drill_of(request: HttpRequest, learner: Learner) -> drills.Drill:
    rules, other = rules_of(request, learner), RulesForm(request.GET, prefix=OTHER)
    only, cell = (_word(request.GET.get(name, "")) for name in ("only", "cell"))
    if only and only not in _FOCUSES:
        raise ValidationError(f"only must be one of {', '.join(_FOCUSES)}.")
    if bool(only) + bool(cell) + other.is_given > 1:
        raise ValidationError("Narrow a drill in one way: by only, by cell, or by other rules.")
    if other.is_given:
        if not rules.betting:
            raise ValidationError("Only casino rules can be compared.")
        return drills.Drill(rules, other=rules_from(house_rules.to_fields(_valid(other)["rules"])))
    result = learner.result_for(rules) if only == drills.MISSES else None
    misses = Exam.load(result).misses if result else []
    return drills.Drill(rules, only, cell, missed=[question for question, _ in misses])


def quiz_answer(request: HttpRequest) -> Answer:
    step, sent = _valid(StepForm(request.POST))["step"], request.POST
    return Answer(step, sent.get("action", "").strip(), sent.get("asked", ""))


def hand_answer(request: HttpRequest) -> Answer:
    answer = quiz_answer(request)
    try:
        return replace(answer, action=Action(_word(answer.action)))
    except ValueError:
        message = "action must be one of the question's actions, such as hit."
        raise ValidationError(message) from None


def _names_rules(request: HttpRequest) -> bool:
    return any(map(request.GET.get, ("table", *house_rules.FIELDS)))


def _named_rules(request: HttpRequest) -> Rules:
    rules: Rules = _valid(GameForm.of(request))["rules"]
    return rules


def _word(text: str) -> str:
    word = text.strip().lower()
    return _SPELLINGS.get(word, word)


def _valid(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise ValidationError(first_error(form))
    return form.cleaned_data
