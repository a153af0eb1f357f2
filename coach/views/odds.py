"""The hint, the coach's switch, and the calculator."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from coach import charts
from coach.advice import advise
from coach.forms import HandForm
from common.forms import first_error
from common.http import allow, is_fetch, problem, wants_json, wants_page
from game import decisions, pages, services
from game.engine.rules import TABLES, Rules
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
        response = HttpResponseRedirect(reverse("table", args=[rules.name]), status=303)
    response.set_cookie(
        "coach", setting, settings.SESSION_COOKIE_AGE, secure=settings.HTTPS, samesite="Lax"
    )
    return response


@allow("GET")
def odds(request: HttpRequest) -> HttpResponse:
    form = HandForm(request.GET, needs_hand=wants_json(request))
    error = "" if form.is_valid() else first_error(form)
    if form.has_error("table") or (error and wants_json(request)):
        return problem(request, 400, error)
    rules, decision = form.cleaned_data["table"], form.cleaned_data.get("decision")
    advice = advise(decision) if decision else None
    if advice and wants_json(request):
        return JsonResponse(advice.as_json())
    context = {
        "form": form,
        "error": error,
        "rules": rules,
        "tables": TABLES,
        "advice": advice,
        "chart": charts.layout(rules),
    }
    return render(request, "coach/odds.html", context, status=400 if error else 200)
