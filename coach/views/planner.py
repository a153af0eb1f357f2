"""The planner: what counting is worth, and the best bets for a bankroll."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from blackjack import house_rules
from blackjack.counting.plan import TOLERATED_SPREAD
from blackjack.rules import Rules
from coach.game_form import CountedGameForm
from coach.models import StoredChart
from coach.strategy import indices, plan_pictures
from coach.strategy.plan_form import PlanForm
from coach.strategy.planner import Answer
from coach.strategy.ramps import ramp_fields
from common.forms import first_error, valid
from common.http import problem, route, wants_json
from common.limits import ODDS
from game.addresses import about_a_game
from game.house_form import RulesForm


@route(get=ODDS, heavy="GET")
@about_a_game
def planner(request: HttpRequest) -> HttpResponse:
    game = CountedGameForm.of(request)
    if not game.is_valid():
        return problem(request, 400, first_error(game))
    fields = house_rules.to_fields(game.cleaned_data["rules"])
    rules, form = house_rules.game(fields), PlanForm(request.GET)
    context: dict[str, Any] = {
        "rules": rules,
        "form": form,
        "depth": RulesForm.showing(rules)["dealt"],
        "other_rules": {name: value for name, value in fields.items() if name != "dealt"},
    }
    try:
        answer = Answer.of(rules, valid(form))
    except ValidationError as error:
        if wants_json(request):
            return problem(request, 400, error.messages[0])
        return render(
            request, "coach/planner.html", context | {"error": error.messages[0]}, status=400
        )
    if wants_json(request):
        return JsonResponse(answer.as_json())
    if form.cleaned_data["spread"]:
        form.data = {**form.data, **ramp_fields(answer.plan.ramp)}
    return render(request, "coach/planner.html", context | _shown(rules, answer, form))


def _shown(rules: Rules, answer: Answer, form: PlanForm) -> dict[str, Any]:
    scaled = answer.plan.ramp.for_a_table()
    return {
        "answer": answer,
        "figures": answer.figures,
        "trip": plan_pictures.trip(answer),
        "counts": plan_pictures.counts(answer),
        "indices": indices.listed(StoredChart.objects.hilo(rules))[: form.cleaned_data["indices"]],
        "scaled": None if scaled == answer.plan.ramp else scaled,
        "widest": TOLERATED_SPREAD,
    }
