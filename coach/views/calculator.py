"""The calculator."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from blackjack.odds.chart import row_of
from blackjack.rules import TABLES
from coach.advice.judges import advise
from coach.advice.outlook import outlook
from coach.advice.standard import Standard
from coach.game_form import game_query
from coach.strategy import calculator, charts, typed_cards
from coach.strategy.forms import HandForm
from common.forms import first_error
from common.http import problem, route, wants_json
from common.limits import ODDS
from game import house_wording
from game.house_form import RulesForm


@route(get=ODDS, heavy="GET")
def odds(request: HttpRequest) -> HttpResponse:
    form = HandForm.of(request, needs_hand=wants_json(request))
    error = first_error(form)
    rules, decision = form.cleaned_data.get("rules"), form.cleaned_data.get("decision")
    if not rules or (error and wants_json(request)):
        return problem(request, 400, error)
    player = form.cleaned_data["player"]
    taken = typed_cards.hand(player) if decision and typed_cards.is_total(player) else []
    # A bare total asks what the chart says, not what the cards that stand for it do.
    standard = Standard.BASIC if taken and not form.cleaned_data["seen"] else Standard.PERFECT
    advice = advise(decision, standard) if decision else None
    if advice and wants_json(request):
        return JsonResponse(advice.as_json() | ({"player": taken} if taken else {}))
    context = {
        "form": form,
        "labels": calculator.LABELS,
        "error": error,
        "rules": rules,
        "name": house_wording.title(rules),
        "game": game_query(rules),
        "rules_form": RulesForm.showing(rules) if rules.betting else None,
        "tables": TABLES,
        # Simple has no up card, so its page carries that along under another name.
        "up": form.cleaned_data["dealer"] or request.GET.get("up", ""),
        "advice": advice,
        "outlook": advice and outlook(advice),
        "spot": decision and charts.spot_name(row_of(decision), decision.up),
        "taken": ["10" if rank == "0" else rank for rank in taken],
        "chart": charts.layout(rules),
        "marked": [charts.cell_key(row_of(decision), decision.up)] if decision else [],
    }
    return render(request, "coach/odds.html", context, status=400 if error else 200)
