"""What brings a player back: the day's summary, the trip, the reminder and the pocket card."""

from dataclasses import replace
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from common.forms import first_error
from common.http import problem, route, see, shared_url, wants_json
from common.limits import ACTIONS, ODDS
from game.addresses import about_a_game, game_query
from learn import reminder as reminders
from learn import services
from learn.basic import pocket
from learn.basic.spots import spots
from learn.forms import TripForm, casino_rules
from learn.services import Visit
from learn.views import home
from learn.views.visits import visiting

# The rest fold away.
_MISSES_SHOWN = 5
# A pocket card with more is printed smaller.
_LETTERS_IN_LARGE_PRINT = 460


@route(get=ODDS, heavy="GET")
@visiting
def summary(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Today's, or yesterday's for one who finished just before midnight."""
    standing = visit.standing
    if not standing.sitting.answered:
        standing = replace(standing, now=standing.now - timedelta(days=1))
    sitting, plays = standing.sitting, spots(standing.rules)
    if not sitting.answered:
        return see("learn")
    misses = sitting.misses
    tomorrow = replace(standing, now=standing.now + timedelta(days=1))
    context = {
        "standing": standing,
        "sitting": sitting,
        "is_today": sitting.day >= visit.day,
        "rules": standing.rules,
        "game": game_query(standing.rules),
        "misses": misses[:_MISSES_SHOWN],
        "more_misses": misses[_MISSES_SHOWN:],
        "learned": [plays[key] for key in plays if key in sitting.learned],
        "tomorrow": tomorrow,
    }
    return render(request, "learn/summary.html", context)


@route(post=ACTIONS)
@visiting
def trip(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = TripForm({} if "clear" in request.POST else request.POST, visit.now.date())
    if form.is_valid():
        date = form.cleaned_data["date"]
        services.plan_trip(visit, day=date.toordinal() if date else 0)
        return see("learn")
    if wants_json(request):
        return problem(request, 400, first_error(form))
    return home.page(request, visit, trip_error=first_error(form))


@route(get=ODDS)
@visiting
def reminder(request: HttpRequest, visit: Visit) -> HttpResponse:
    url = shared_url(request, reverse("learn"))
    return HttpResponse(
        reminders.calendar(visit.now, visit.standing.trip, url),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="blackjack-practice.ics"'},
    )


@route(get=ODDS, heavy="GET")
@about_a_game
@visiting
def card(request: HttpRequest, visit: Visit) -> HttpResponse:
    rules = casino_rules(request, "a pocket card")
    lines = pocket.lines(rules)
    context = {
        "rules": rules,
        "lines": lines,
        "is_long": sum(len(line.rest) for line in lines) > _LETTERS_IN_LARGE_PRINT,
        "missed": pocket.most_missed(rules, visit.learner.schedule),
    }
    return render(request, "learn/card.html", context)
