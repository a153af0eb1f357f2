"""What counting is worth."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from blackjack.cards import DECK
from blackjack.counting import worth as engine
from blackjack.counting.frequency import cards_dealt
from blackjack.counting.ramp import USUAL
from blackjack.rules import CASINO, Rules
from coach.advice.count_settings import count_settings
from coach.game_form import GameForm, game_query
from coach.models import StoredChart
from coach.strategy.edges import ROUNDS_AN_HOUR
from coach.strategy.indices import NO_COUNTING
from coach.strategy.ramps import WorthForm, ramp_fields, step_name
from common.forms import first_error
from common.http import is_fetch, problem, route
from common.limits import ODDS
from game import house_wording
from game.house_form import RulesForm

_BANKROLL = 10_000
# A win that takes longer than this to show is within the method's error of none.
_TOO_THIN_HOURS = 5000


@route(get=ODDS, heavy="GET")
def worth(request: HttpRequest) -> HttpResponse:
    game = GameForm.of(request)
    if not game.is_valid():
        return problem(request, 400, first_error(game))
    rules: Rules = game.cleaned_data["rules"]
    if not rules.betting:
        return problem(request, 400, NO_COUNTING)
    usual = ramp_fields(count_settings(request).ramp or USUAL) | {"bankroll": _BANKROLL}
    typed = {name: request.GET[name] for name in usual if name in request.GET}
    form = WorthForm(usual | typed)
    context = _answer(rules, form) if form.is_valid() else {"error": first_error(form)}
    named = CASINO if rules == CASINO else rules  # The form sends every rule, and no table.
    context |= {"game": game_query(named), "name": house_wording.title(named)}
    status = 200 if form.is_valid() else 400
    if is_fetch(request):
        return render(request, "coach/worth_answer.html", context, status=status)
    context |= {
        "form": form,
        "typed": typed,
        "rules": rules,
        "presets": house_wording.PRESETS,
        "rules_form": RulesForm.showing(rules),
    }
    return render(request, "coach/worth.html", context, status=status)


def _answer(rules: Rules, form: WorthForm) -> dict[str, Any]:
    hilo = StoredChart.objects.hilo(rules)
    found = engine.worth(hilo, form.ramp)
    hours = found.long_run and found.long_run / ROUNDS_AN_HOUR
    if hours:
        verdict = "wins" if hours < _TOO_THIN_HOURS else "thin"
    else:
        verdict = "loses" if engine.can_be_beaten(hilo) else "unbeatable"
    return {
        "verdict": verdict,
        "win": 100 * found.mean,
        "deviation": 10 * found.deviation,
        "ruin": 100 * found.ruin(form.cleaned_data["bankroll"]),
        "hours": hours,
        "steps": [
            (step_name(number), 100 * share, 100 * edge)
            for number, (share, edge) in enumerate(engine.by_step(hilo))
        ],
        "ramp": ramp_fields(form.ramp),
        "widest": engine.WIDEST_SPREAD,
        "dealt": round(100 * cards_dealt(rules) / (rules.decks * len(DECK))),
        "rounds_an_hour": ROUNDS_AN_HOUR,
    }
