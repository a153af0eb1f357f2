"""A player's own rounds. Nothing here changes a game, the chips or the tally."""

from collections import Counter
from dataclasses import replace

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from coach.advice import spot_checks
from coach.advice.settings import settings_of
from coach.advice.standard import BAD_STANDARD, Standard
from coach.review import bets, grades
from coach.review.history import FilterForm, Found, every
from coach.review.progress import progress
from coach.review.summary import Summary, summarise
from coach.strategy.edges import ROUNDS_AN_HOUR
from coach.views.replay import replay_context
from common.forms import first_error
from common.http import problem, route, wants_json
from common.limits import ODDS
from common.zones import zone_of
from game import records
from game.house_wording import phrases
from game.sessions import session_of
from game.wording import ACTIONS
from scores.export import csv_response
from scores.models import Round

PER_PAGE = 20
_SEARCH_SECONDS = 1
# How many filtered rounds are counted from the current page on.
_COUNTED_AHEAD = 1000


@route(get=ODDS, heavy="GET")
def review(request: HttpRequest) -> HttpResponse:
    player = session_of(request).player
    if not (standard := _standard(request)):
        return problem(request, 400, BAD_STANDARD)
    ramp = settings_of(request).ramp
    by_count = bool(ramp) or standard is Standard.HILO
    summary = summarise(player, standard, by_count=by_count) if player else Summary(0, Counter())
    if wants_json(request):
        figures = {name: getattr(summary, name) for name in ("rounds", "decisions", "mistakes")}
        return JsonResponse(figures | {"pending": summary.rounds - summary.graded})
    filters, zone = FilterForm(request.GET), zone_of(request)
    if not filters.is_valid():
        return problem(request, 400, first_error(filters))
    filters.data = filters.cleaned_data
    number = request.GET.get("page", "").strip()[:9]
    most = _COUNTED_AHEAD + PER_PAGE * (int(number) - 1 if number.isdecimal() else 0)
    found = Found(filters.query(player, standard, zone), most)
    pages: Paginator[Round] = Paginator(found, PER_PAGE)
    if not filters.narrows:
        pages.count = summary.rounds  # Or it would count them again.
    page = pages.get_page(number)
    grades.grade_all(page)
    is_front = summary.rounds and page.number == 1 and not filters.narrows
    context = {
        "page": page,
        "more": pages.count == most if filters.narrows else summary.more,
        "rows": [(stored, stored.grade[standard]) for stored in page],
        "filters": filters,
        "summary": summary,
        "by_count": by_count,
        "is_front": is_front,
        "progress": progress(player, standard) if player and is_front else None,
        "ramp": ramp,
        "bets": bets.beside_ramp(player, ramp) if player and is_front and ramp else None,
        "counted": spot_checks.record(player) if player and is_front else None,
        "rounds_an_hour": ROUNDS_AN_HOUR,
        "standard": standard,
        "zone": zone,
    }
    return render(request, "coach/review.html", context)


@route(get=ODDS)
def download(request: HttpRequest, spreadsheet: bool = False) -> HttpResponseBase:
    filters, standard = FilterForm(request.GET), _standard(request)
    if not (standard and filters.is_valid()):
        return problem(request, 400, first_error(filters) or BAD_STANDARD)
    query = filters.query(session_of(request).player, standard, zone_of(request))
    return csv_response(every(query), spreadsheet=spreadsheet)


@route(get=ODDS, heavy="GET")
def one_round(request: HttpRequest, round_id: str) -> HttpResponse:
    stored = records.own(session_of(request).player, round_id)
    chosen = settings_of(request)
    standard, ramp = chosen.standard, chosen.ramp
    context = replay_context(stored, standard) | {
        "placed": bets.Bet.of(stored, ramp) if ramp and stored.stake else None,
        "shows_count": ramp or standard is Standard.HILO,
        "stored": stored,
        "standard": standard,
        "zone": zone_of(request),
        "link": stored.share and request.build_absolute_uri(reverse("replay", args=[stored.share])),
    }
    return render(request, "coach/round.html", context)


@route(get=ODDS, heavy="GET")
def practice(request: HttpRequest, round_id: str, at: int) -> HttpResponse:
    """A past decision, set again. The answer shows once `choice` names an action."""
    stored = records.own(session_of(request).player, round_id)
    try:
        moment = grades.moments(stored, settings_of(request).standard)[at]
    except IndexError:
        raise Http404 from None
    actions = moment.advice.decision.actions
    choice = next((action for action in actions if action == request.GET.get("choice")), None)
    context = {
        "stored": stored,
        "shown": moment.shown,
        "buttons": [(action, ACTIONS[action].name) for action in actions],
        "answer": choice and replace(moment.advice, chosen=choice, hinted=False, automatic=False),
        "question": moment.advice,
        "house_rules": phrases(stored.dealt_under).values() if stored.stake else (),
        "at": at,
    }
    return render(request, "coach/practice.html", context)


@route(get=ODDS, heavy="GET")
def next_mistake(request: HttpRequest, round_id: str, at: int) -> HttpResponse:
    stored = records.own(session_of(request).player, round_id)
    try:
        found = grades.next_mistake(stored, at, settings_of(request).standard, _SEARCH_SECONDS)
    except grades.StillGrading:
        response = render(request, "coach/no_mistake.html", {"grading": True})
        response["Refresh"] = "1"
        return response
    return redirect("practice", *found) if found else render(request, "coach/no_mistake.html")


def _standard(request: HttpRequest) -> Standard | None:
    """The address's, or else the player's own."""
    named = request.GET.get("standard", "").strip()
    return Standard.named(named) if named else settings_of(request).standard
