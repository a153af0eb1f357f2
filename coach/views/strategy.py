"""The strategy page: a game's chart and house edge, another game beside it, and a trip's cost."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from blackjack import house_rules
from blackjack.odds.trip import trip
from blackjack.rules import Rules
from coach.advice.bars import bars
from coach.game_form import OTHER, CountedGameForm, GameForm
from coach.models import StoredChart
from coach.strategy import charts, edges, indices, reasons
from coach.strategy.forms import TripForm
from common.forms import first_error
from common.http import is_fetch, problem, route, wants_json
from common.limits import ODDS
from common.numbers import number
from game import house_wording
from game.addresses import about_a_game, game_query
from game.house_form import RulesForm
from game.pages import FIRST_BET

_BETS_BROUGHT, _HOURS = 40, 4
# So many indices leave room for the chart on a phone's first screen.
_INDICES_SHOWN = 6


@route(get=ODDS, heavy="GET")
@about_a_game
def strategy(request: HttpRequest, with_indices: bool = False) -> HttpResponse:
    form = (CountedGameForm if with_indices else GameForm).of(request)
    other = RulesForm(request.GET, prefix=OTHER)
    if error := first_error(form, other):
        return problem(request, 400, error)
    rules: Rules = form.cleaned_data["rules"]
    hilo = StoredChart.objects.hilo(rules) if with_indices else None
    if hilo and wants_json(request):
        return JsonResponse(indices.as_json(hilo))
    if wants_json(request):
        chart = StoredChart.objects.chart(rules)
        fields = house_rules.dump(rules) or {"decks": rules.decks, "soft17": "stand"}
        return JsonResponse(
            {"rules": fields, "house_edge": chart.house_edge, "chart": charts.as_json(chart)}
        )
    listed = indices.listed(hilo) if hilo else []
    context = _cell(rules, request.GET.get("cell", "")) | {"indices": listed}
    if is_fetch(request):
        return render(request, "coach/cell.html", context)
    compared = house_rules.to_fields(other.cleaned_data["rules"]) if other.is_given else {}
    other_query = {f"{OTHER}-{name}": value for name, value in compared.items()}
    typed = {
        name: text for name in TripForm.base_fields if (text := request.GET.get(name, "").strip())
    }
    context |= {
        "rules": rules,
        "game": game_query(rules),
        "chart": charts.layout(rules, indices.by_cell(hilo) if hilo else None),
        "top_indices": listed[:_INDICES_SHOWN],
        "other_indices": listed[_INDICES_SHOWN:],
        "worth_learning": indices.TOP,
        "trip_query": typed,
        "other_query": other_query,
        "kept": other_query | typed,
    }
    if rules.betting and not hilo:
        context |= _costs(rules, house_rules.game(compared) if compared else None, typed)
    return render(
        request, "coach/strategy.html", context, status=400 if context.get("error") else 200
    )


def _cell(rules: Rules, key: str) -> dict[str, Any]:
    if not (cell := charts.cells(rules).get(key)):
        return {}
    chart = StoredChart.objects.chart(rules)
    values = chart.values[cell.row][chart.ups.index(cell.up)]
    return {
        "cell": cell,
        "marked": [cell.key],
        "cell_advice": {
            "bars": bars(values),
            "right": cell.action,
            "standard": "basic",
            "bet": None,
        },
        "reason": reasons.reason(rules, chart, cell.row, cell.up, values),
    }


def _costs(rules: Rules, other: Rules | None, typed: dict[str, str]) -> dict[str, Any]:
    bet = FIRST_BET
    usual: dict[str, Any] = {"bankroll": _BETS_BROUGHT * bet, "bet": bet, "hours": _HOURS}
    form = TripForm(usual | typed)
    if not form.has_error("bet"):  # The usual bankroll follows a typed bet.
        usual["bankroll"] = number(_BETS_BROUGHT * form.cleaned_data["bet"])
        form = TripForm(usual | typed)
    context: dict[str, Any] = {
        "games": house_wording.GAMES,
        "other_form": RulesForm.showing(other or rules, prefix=OTHER),
        "parts": [(words, 100 * edge) for words, edge in edges.parts(rules)],
        "trip_form": form,
        "rounds_an_hour": edges.ROUNDS_AN_HOUR,
    }
    if form.is_valid():
        bet, hours = form.cleaned_data["bet"], form.cleaned_data["hours"]
        bankroll = form.cleaned_data["bankroll"] / bet
        found = trip(
            rules,
            StoredChart.objects.chart(rules),
            bankroll=bankroll,
            rounds=hours * edges.ROUNDS_AN_HOUR,
        )
        context["trip"] = {
            "loss": found.expected_loss * bet,
            "size": abs(found.expected_loss) * bet,
            "low": found.low * bet,
            "high": found.high * bet,
            "broke_percent": 100 * found.broke,
        }
    else:
        context["error"] = first_error(form)
    if other:
        comparison = edges.compare(rules, other, bet)
        context |= {"other": other, "comparison": comparison}
        context["differing"] = [mine.key for mine, _ in comparison.cells]
    return context | {"bet": bet}
