"""The calculator."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from blackjack.odds.chart import row_of
from coach.advice.judges import advise
from coach.advice.outlook import outlook
from coach.advice.standard import Standard
from coach.strategy import calculator, charts
from coach.strategy.forms import HandForm
from common.forms import first_error
from common.http import problem, route, wants_json
from common.limits import ODDS
from game.addresses import about_a_game, game_query


@route(get=ODDS, heavy="GET")
@about_a_game
def odds(request: HttpRequest) -> HttpResponse:
    form = HandForm.of(request, needs_hand=wants_json(request))
    error = first_error(form)
    rules, decision = form.cleaned_data.get("rules"), form.cleaned_data.get("decision")
    if not rules or (error and wants_json(request)):
        return problem(request, 400, error)
    reading = form.cleaned_data.get("reading")
    is_total = bool(reading and reading.is_total)
    # A bare total asks what the chart says, not what the cards that stand for it do.
    standard = Standard.BASIC if reading and is_total and not reading.seen else Standard.PERFECT
    advice = advise(decision, standard) if decision else None
    if advice and wants_json(request):
        return JsonResponse(
            advice.as_json() | ({"player": reading.player} if reading and is_total else {})
        )
    context = {
        "form": form,
        "labels": calculator.LABELS,
        "error": error,
        "rules": rules,
        "game": game_query(rules),
        "advice": advice,
        "outlook": advice and outlook(advice),
        "spot": decision and charts.spot_name(row_of(decision), decision.up),
        "reading": reading,
        "chart": charts.layout(rules),
        "marked": [charts.cell_key(row_of(decision), decision.up)] if decision else [],
    }
    return render(request, "coach/odds.html", context, status=400 if error else 200)
