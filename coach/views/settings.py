"""The one form of settings. A table shows it as a sheet, and sends each change by itself."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from blackjack.rules import Rules
from coach.advice.settings import Settings, settings_of
from coach.strategy.ramps import RampForm, ramp_settings
from common.forms import first_error
from common.http import go_to, is_fetch, problem, route, wants_json, way_back
from common.limits import ACTIONS, UNLIMITED
from game.addresses import table_url
from game.sessions import session_of
from players import preferences


@route(get=UNLIMITED, post=ACTIONS)
def settings(
    request: HttpRequest, rules: Rules | None = None, counting: bool = False
) -> HttpResponse:
    """A POST changes only the settings that it names."""
    if request.method != "POST":
        context = {"settings": settings_of(request), "shows_counting": counting}
        return render(request, "coach/settings.html", context)
    try:
        sent = preferences.sent(request)
    except preferences.BadSetting as error:
        return problem(request, 400, str(error))
    if request.POST.get("compare") == "on":
        if not (bets := RampForm(request.POST)).is_valid():
            return _refused(request, sent, bets)
        sent |= ramp_settings(bets.cleaned_data["ramp"])
    elif "compare" in request.POST:
        sent["ramp"] = preferences.NO_RAMP
    table = reverse("table", args=[rules.name]) if rules else table_url(session_of(request).game)
    answer = JsonResponse(sent) if is_fetch(request) else go_to(way_back(request) or table)
    return preferences.choose(request, answer, sent)


def _refused(request: HttpRequest, sent: dict[str, str], bets: RampForm) -> HttpResponse:
    if is_fetch(request) or wants_json(request):
        return problem(request, 400, first_error(bets))
    context = {
        "settings": Settings.of(preferences.chosen(request) | sent),
        "shows_counting": True,
        "typed_bets": bets,
        "error": first_error(bets),
    }
    return render(request, "coach/settings.html", context, status=400)
