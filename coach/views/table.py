"""What a player can ask for at a table: a hint, the count, and the coach."""

import contextlib
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse

from blackjack.rules import Rules
from coach.advice import decisions
from coach.advice.judges import advise
from coach.advice.standard import chosen_standard
from common.http import is_fetch, route, see, wants_page
from common.limits import ACTIONS, HINTS, UNLIMITED
from game import pages, services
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
    advice = advise(decision, chosen_standard(request), bet=seat.round.bet)
    services.note_hint(session=session_of(request), seat=seat)
    if not as_page:
        return JsonResponse(advice.as_json())
    return pages.table(request, seat, hint=advice)


@route(get=HINTS, errors="json")
def count(request: HttpRequest, rules: Rules) -> HttpResponse:
    """JSON, unless a page is asked for by name. That is how a spot check is answered."""
    seat = services.sit(session=session_of(request), rules=rules)
    now = decisions.count(seat)
    if not wants_page(request):
        return JsonResponse({"running": now.running, "true": now.exact})
    checked: dict[str, Any] = {}
    if request.GET.get("step") == str(seat.step):
        with contextlib.suppress(ValueError):  # A blank skips the check.
            said = int(request.GET.get("said", "")[:9].replace("−", "-"))
            checked = {"checked": True, "said": said, "count": now, "is_asking": False}
    return pages.table(request, seat, **checked)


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
        response = see("table", rules.name)
    return preferences.remembering(request, response, "coach")
