"""A player's own rounds. Nothing here changes a game, the chips or the tally."""

from collections import Counter
from dataclasses import replace

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render

from coach import grades
from coach.forms import game_query
from coach.standard import BAD_STANDARD, Standard, chosen_standard
from coach.summary import Summary, summarise
from common.http import allow, problem, wants_json
from game import records
from game.house_wording import phrases
from game.sessions import session_of
from game.state import show
from game.wording import ACTIONS
from scores.export import csv_response
from scores.models import Round

PER_PAGE = 20
_SEARCH_SECONDS = 1


@allow("GET")
def review(request: HttpRequest) -> HttpResponse:
    player = session_of(request).player
    named = request.GET.get("standard", "").strip()
    if not (standard := Standard.named(named) if named else chosen_standard(request)):
        return problem(request, 400, BAD_STANDARD)
    summary = summarise(player, standard) if player else None
    if wants_json(request):
        found = summary or Summary(0, Counter())
        figures = {"rounds": found.rounds, "decisions": found.decisions, "mistakes": found.mistakes}
        return JsonResponse(figures | {"pending": found.rounds - found.graded})
    pages = Paginator(Round.objects.played_by(player), PER_PAGE)
    pages.count = summary.rounds if summary else 0  # Or it would count them all again.
    page = pages.get_page(request.GET.get("page"))
    grades.grade_all(page)
    context = {
        "page": page,
        "rows": [(stored, stored.grade[standard]) for stored in page],
        "summary": summary if page.number == 1 else None,
        "standard": standard,
    }
    return render(request, "coach/review.html", context)


@allow("GET")
def download(request: HttpRequest, spreadsheet: bool = False) -> HttpResponseBase:
    rounds = Round.objects.played_by(session_of(request).player)
    return csv_response(rounds, spreadsheet=spreadsheet)


@allow("GET")
def one_round(request: HttpRequest, round_id: str) -> HttpResponse:
    stored = records.own(session_of(request).player, round_id)
    context = {
        "stored": stored,
        "standard": chosen_standard(request),
        "game": game_query(stored.dealt_under),
        "house_rules": phrases(stored.dealt_under).values() if stored.stake else (),
        "moments": grades.moments(stored, chosen_standard(request)),
        "end": show(records.replay(stored)[-1]),
    }
    return render(request, "coach/round.html", context)


@allow("GET")
def practice(request: HttpRequest, round_id: str, at: int) -> HttpResponse:
    """A past decision, set again. The answer shows once `choice` names an action."""
    stored = records.own(session_of(request).player, round_id)
    try:
        moment = grades.moments(stored, chosen_standard(request))[at]
    except IndexError:
        raise Http404 from None
    actions = moment.advice.decision.actions
    choice = next((action for action in actions if action == request.GET.get("choice")), None)
    context = {
        "stored": stored,
        "shown": moment.shown,
        "buttons": [(action, ACTIONS[action].name) for action in actions],
        "answer": choice and replace(moment.advice, chosen=choice, hinted=False),
        "question": moment.advice,
        "house_rules": phrases(stored.dealt_under).values() if stored.stake else (),
        "at": at,
    }
    return render(request, "coach/practice.html", context)


@allow("GET")
def next_mistake(request: HttpRequest, round_id: str, at: int) -> HttpResponse:
    stored = records.own(session_of(request).player, round_id)
    try:
        found = grades.next_mistake(stored, at, chosen_standard(request), _SEARCH_SECONDS)
    except grades.StillGrading:
        response = render(request, "coach/no_mistake.html", {"grading": True})
        response["Refresh"] = "1"
        return response
    return redirect("practice", *found) if found else render(request, "coach/no_mistake.html")
