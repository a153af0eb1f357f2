"""The hint, the coach's switch, and the calculator."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render

from coach import calculator, charts
from coach.advice import advise
from common.http import allow, is_fetch, problem, wants_json, wants_page
from game import decisions, pages, services
from game.engine.rules import CLASSIC, TABLES, Rules
from game.sessions import session_of
from game.state import public


@allow("GET")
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
    advice = advise(decision)
    return pages.table(request, seat, hint=advice) if as_page else JsonResponse(advice.as_json())


@allow("POST")
def switch(request: HttpRequest, rules: Rules) -> HttpResponse:
    setting = request.COOKIES["coach"] = "on" if request.POST.get("coach") == "on" else "off"
    if is_fetch(request):
        response = pages.table(request, services.sit(session=session_of(request), rules=rules))
    else:
        response = HttpResponseRedirect(f"/table/{rules.name}/", status=303)
    response.set_cookie(
        "coach", setting, settings.SESSION_COOKIE_AGE, secure=settings.HTTPS, samesite="Lax"
    )
    return response


@allow("GET")
def odds(request: HttpRequest) -> HttpResponse:
    rules = TABLES.get(request.GET.get("table", "").strip().lower() or CLASSIC.name)
    if rules is None:
        return problem(request, 400, f"table must be one of {', '.join(TABLES)}.")
    typed = {name: ",".join(request.GET.getlist(name)) for name in ("player", "dealer", "seen")}
    context: dict[str, Any] = {"typed": typed, "rules": rules, "tables": TABLES}
    try:
        if wants_json(request):
            return JsonResponse(advise(calculator.read(rules, **typed)).as_json())
        if any(typed.values()):
            context["advice"] = advise(calculator.read(rules, **typed))
    except calculator.BadHand as error:
        if wants_json(request):
            return problem(request, 400, str(error))
        context["error"] = str(error)
    context["chart"] = charts.layout(rules)
    return render(request, "coach/odds.html", context, status=400 if "error" in context else 200)
