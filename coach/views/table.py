"""What a player can ask for at a table: a hint, and the count."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse

from blackjack.rules import Rules
from coach.advice import decisions, spot_checks
from coach.advice.judges import advise
from coach.advice.settings import settings_of
from common.http import is_fetch, route, see, state_json, wants_page
from common.limits import ACTIONS, HINTS, UNLIMITED
from game import pages, services
from game.sessions import session_of
from game.state import public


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
        return state_json(public(seat).as_json(), 409, error)
    assert seat.round
    advice = advise(decision, settings_of(request).standard, bet=seat.round.bet)
    services.note_hint(session=session_of(request), seat=seat)
    if not as_page:
        return JsonResponse(advice.as_json())
    return pages.table(request, seat, hint=advice)


@route(get=HINTS, post=ACTIONS, errors="json")
def count(request: HttpRequest, rules: Rules) -> HttpResponse:
    """A POST answers a spot check."""
    seat = services.sit(session=session_of(request), rules=rules)
    if request.method != "POST":
        now = decisions.count(seat)
        return JsonResponse({"running": now.running, "true": now.exact})
    if not (form := spot_checks.AnswerForm(request.POST)).is_valid():
        return pages.table(request, seat, status=400, check_error=True)
    if form.cleaned_data["step"] == seat.step:
        spot_checks.answer(seat, form.cleaned_data["said"])
    return pages.table(request, seat) if is_fetch(request) else see("table", rules.name)


@route(get=UNLIMITED, errors="json")
def no_such_table(request: HttpRequest) -> HttpResponse:
    """So that a hint or a count fails in JSON there too."""
    raise Http404
