"""The count at a table, a player's settings for it, and what counting is worth."""

import contextlib
from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from blackjack.cards import DECK
from blackjack.counting import worth as engine
from blackjack.counting.frequency import cards_dealt
from blackjack.counting.ramp import USUAL
from blackjack.rules import CASINO, Rules
from coach.bets import step_name
from coach.counting import RampForm, SettingsForm, WorthForm, ramp_fields, settings_of
from coach.edges import ROUNDS_AN_HOUR
from coach.forms import GameForm, game_query
from coach.indices import NO_COUNTING
from coach.models import StoredChart
from coach.standard import COOKIE, Standard, chosen_standard
from common.forms import first_error
from common.http import is_fetch, problem, route, wants_page
from common.limits import ACTIONS, HINTS, ODDS, UNLIMITED
from game import decisions, house_wording, pages, services
from game.house_form import RulesForm
from game.sessions import session_of
from players import preferences

_BANKROLL = 10_000
# A win that takes longer than this to show is within the method's error of none.
_TOO_THIN_HOURS = 5000


@route(get=HINTS, errors="json")
def count(request: HttpRequest, rules: Rules) -> HttpResponse:
    """JSON, unless a page is asked for by name. That is how a spot check is answered."""
    seat = services.sit(session=session_of(request), rules=rules)
    now = decisions.count(seat)
    if not wants_page(request):
        return JsonResponse({"running": now.running, "true": now.exact})
    checked = None
    if request.GET.get("step") == str(seat.step):
        with contextlib.suppress(ValueError):  # A blank skips the check.
            checked = {"said": int(request.GET.get("said", "")[:9].replace("−", "-"))}
    return pages.table(request, seat, checked=checked)


@route(get=UNLIMITED, post=ACTIONS)
def settings(request: HttpRequest) -> HttpResponse:
    """A link may suggest a ramp."""
    own = settings_of(request)
    context: dict[str, Any]
    if request.method != "POST":
        usual = ramp_fields(own.ramp or USUAL)
        form, bets = SettingsForm(initial=asdict(own)), RampForm(initial=usual | request.GET.dict())
        has_ramp = bool(own.ramp or usual.keys() & request.GET.keys())
        standard = chosen_standard(request)
        by_hilo = standard is Standard.HILO or (standard is Standard.BASIC and own.is_unused)
        context = {"form": form, "bets": bets, "has_ramp": has_ramp, "by_hilo": by_hilo}
        return render(request, "coach/counting.html", context)
    form, bets = SettingsForm(request.POST), RampForm(request.POST)
    is_edited = bets.is_valid() and bets.ramp != (own.ramp or USUAL)
    has_ramp, by_hilo = "ramp" in request.POST or is_edited, "hilo" in request.POST
    for given in (form, bets) if has_ramp else (form,):
        if not given.is_valid():
            context = {"form": form, "bets": bets, "has_ramp": has_ramp, "by_hilo": by_hilo}
            context["error"] = first_error(given)
            return render(request, "coach/counting.html", context, status=400)
    chosen = form.chosen | {"ramp": "-".join(map(str, bets.ramp.bets)) if has_ramp else "none"}
    if by_hilo or chosen_standard(request) is Standard.HILO:
        chosen[COOKIE] = (Standard.HILO if by_hilo else Standard.BASIC).value
    last = session_of(request).last_table()
    url = reverse("table", args=[(last if last.betting else CASINO).name])
    response = HttpResponseRedirect(url, status=303)
    for name, value in chosen.items():
        preferences.choose(request, name, value)
        preferences.remembering(request, response, name)
    return response


@route(get=ODDS, heavy="GET")
def worth(request: HttpRequest) -> HttpResponse:
    game = GameForm.of(request)
    if not game.is_valid():
        return problem(request, 400, first_error(game))
    rules: Rules = game.cleaned_data["rules"]
    if not rules.betting:
        return problem(request, 400, NO_COUNTING)
    usual = ramp_fields(settings_of(request).ramp or USUAL) | {"bankroll": _BANKROLL}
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
