"""A player's own rounds. Nothing here changes a game, the chips or the tally."""

from dataclasses import replace

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from coach import grades
from coach.models import GradedRound
from coach.summary import summarise
from common.http import allow
from game import records
from game.sessions import session_of
from game.state import show
from game.wording import ACTIONS
from scores.export import csv_response
from scores.models import Round

PER_PAGE = 20


@allow("GET")
def review(request: HttpRequest) -> HttpResponse:
    player = session_of(request).player
    summary = summarise(player) if player else None
    pages = Paginator(Round.objects.played_by(player), PER_PAGE)
    pages.count = summary.rounds if summary else 0  # Or it would count them all again.
    page = pages.get_page(request.GET.get("page"))
    grades.grade_all(page)
    context = {"page": page, "summary": summary if page.number == 1 else None}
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
        "moments": grades.moments(stored),
        "end": show(records.replay(stored)[-1]),
    }
    return render(request, "coach/round.html", context)


@allow("GET")
def practice(request: HttpRequest, round_id: str, at: int) -> HttpResponse:
    """A past decision, set again. The answer shows once `choice` names an action."""
    stored = records.own(session_of(request).player, round_id)
    try:
        moment = grades.moments(stored)[at]
    except IndexError:
        raise Http404 from None
    actions = moment.advice.decision.actions
    choice = next((action for action in actions if action == request.GET.get("choice")), None)
    context = {
        "stored": stored,
        "shown": moment.shown,
        "buttons": [(action, ACTIONS[action].button) for action in actions],
        "answer": choice and replace(moment.advice, chosen=choice),
        "earlier": choice and GradedRound.objects.mistake_before(stored),
    }
    return render(request, "coach/practice.html", context)
