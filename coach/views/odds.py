"""The hint, and the coach's settings."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from blackjack.rules import Rules
from coach.coaching import coach
from coach.standard import BAD_STANDARD, COOKIE, Standard, chosen_standard
from common.http import is_fetch, problem, route, wants_page
from common.limits import ACTIONS, HINTS, UNLIMITED
from game import decisions, pages, services
from game.sessions import session_of
from game.state import public
from players import preferences


@route(get=HINTS, errors="json")
def hint(request: HttpRequest, rules: Rules) -> HttpResponse:
    """JSON, unless a page is asked for by name."""
    seat = services.sit(session=session_of(request), rules=rules)
    decision = decisions.current(seat)
    as_page = wants_page(request)
    if decision is None:
        error = "There is no decision open to give a hint on."
        if as_page:
            return pages.table(request, seat, status=409, error=error)
        return JsonResponse({"error": error, "state": public(seat).as_json()}, status=409)
    assert seat.round
    advice = coach(decision, chosen_standard(request), bet=seat.round.bet)
    services.note_hint(session=session_of(request), seat=seat)
    if not as_page:
        return JsonResponse(advice.as_json())
    return pages.table(request, seat, hint=advice, suggested=advice.right)


@route(get=UNLIMITED, errors="json")
def no_such_table(request: HttpRequest) -> HttpResponse:
    """So that a hint or a count fails in JSON there too."""
    raise Http404


@route(post=ACTIONS)
def switch(request: HttpRequest, rules: Rules) -> HttpResponse:
    preferences.choose(request, "coach", "on" if request.POST.get("coach") == "on" else "off")
    if is_fetch(request):
        response = pages.table(request, services.sit(session=session_of(request), rules=rules))
    else:
        response = HttpResponseRedirect(reverse("table", args=[rules.name]), status=303)
    return preferences.remembering(request, response, "coach")


@route(get=UNLIMITED, post=ACTIONS)
def standard(request: HttpRequest) -> HttpResponse:
    back = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(back, None):
        back = reverse("review")
    if request.method != "POST":
        return render(request, "coach/standard.html", {"standard": chosen_standard(request)})
    if not (chosen := Standard.named(request.POST.get("standard", ""))):
        return problem(request, 400, BAD_STANDARD)
    preferences.choose(request, COOKIE, chosen.value)
    return preferences.remembering(request, HttpResponseRedirect(back, status=303), COOKIE)
