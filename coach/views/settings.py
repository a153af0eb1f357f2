"""The pages of settings for the coach, and for counting."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from blackjack.counting.ramp import USUAL
from blackjack.rules import CASINO
from coach.advice.count_settings import CountSettingsForm, count_settings
from coach.advice.standard import BAD_STANDARD, PREFERENCE, Standard, chosen_standard
from coach.strategy.ramps import RampForm, ramp_fields
from common.forms import first_error
from common.http import problem, route, see
from common.limits import ACTIONS, UNLIMITED
from game.sessions import session_of
from players import preferences


@route(get=UNLIMITED, post=ACTIONS)
def standard(request: HttpRequest) -> HttpResponse:
    back = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(back, None):
        back = reverse("review")
    if request.method != "POST":
        return render(request, "coach/standard.html", {"standard": chosen_standard(request)})
    if not (chosen := Standard.named(request.POST.get("standard", ""))):
        return problem(request, 400, BAD_STANDARD)
    preferences.choose(request, PREFERENCE, chosen.value)
    return preferences.remembering(request, HttpResponseRedirect(back, status=303), PREFERENCE)


@route(get=UNLIMITED, post=ACTIONS)
def counting(request: HttpRequest) -> HttpResponse:
    """A link may suggest a ramp."""
    own = count_settings(request)
    context: dict[str, Any]
    if request.method != "POST":
        usual = ramp_fields(own.ramp or USUAL)
        form = CountSettingsForm(initial=asdict(own))
        bets = RampForm(initial=usual | request.GET.dict())
        has_ramp = bool(own.ramp or usual.keys() & request.GET.keys())
        standard = chosen_standard(request)
        by_hilo = standard is Standard.HILO or (standard is Standard.BASIC and own.is_unused)
        context = {"form": form, "bets": bets, "has_ramp": has_ramp, "by_hilo": by_hilo}
        return render(request, "coach/counting.html", context)
    form, bets = CountSettingsForm(request.POST), RampForm(request.POST)
    is_edited = bets.is_valid() and bets.ramp != (own.ramp or USUAL)
    has_ramp, by_hilo = "ramp" in request.POST or is_edited, "hilo" in request.POST
    if error := first_error(form, bets) if has_ramp else first_error(form):
        context = {"form": form, "bets": bets, "has_ramp": has_ramp, "by_hilo": by_hilo}
        return render(request, "coach/counting.html", context | {"error": error}, status=400)
    chosen = form.chosen | {"ramp": "-".join(map(str, bets.ramp.bets)) if has_ramp else "none"}
    if by_hilo or chosen_standard(request) is Standard.HILO:
        chosen[PREFERENCE] = (Standard.HILO if by_hilo else Standard.BASIC).value
    last = session_of(request).last_table()
    response = see("table", (last if last.betting else CASINO).name)
    for name, value in chosen.items():
        preferences.choose(request, name, value)
        preferences.remembering(request, response, name)
    return response
