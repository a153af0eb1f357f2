"""A round's public replay."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from coach.advice.standard import Standard
from coach.models import GradedRound
from coach.review import grades
from common.http import problem, route
from common.limits import ACTIONS, ODDS
from game import records
from game.house_wording import phrases
from game.sessions import session_of
from game.state import show
from scores.models import Round


def replay_context(stored: Round, standard: Standard) -> dict[str, Any]:
    return {
        "rules": stored.dealt_under,
        "bet": stored.stake.get("bet"),
        "house_rules": phrases(stored.dealt_under).values() if stored.stake else (),
        "moments": grades.moments(stored, standard),
        "end": show(records.replay(stored)[-1]),
    }


@route(post=ACTIONS)
def share(request: HttpRequest, round_id: str) -> HttpResponse:
    stored = records.own(session_of(request).player, round_id)
    public = request.POST.get("public", "").strip().lower()
    if public not in ("on", "off"):
        return problem(request, 400, "public must be on or off.")
    (GradedRound.objects.share if public == "on" else GradedRound.objects.unshare)(stored)
    url = reverse("review-round", args=[stored.pk], fragment="sharing")
    return HttpResponseRedirect(url, status=303)


@route(get=ODDS, heavy="GET")
def replay(request: HttpRequest, secret: str) -> HttpResponse:
    """Its template gets no stored round, and so no seed, time, balance or id."""
    if not (stored := GradedRound.objects.shared_as(secret)):
        return problem(
            request, 404, "This replay isn't public any more, or its link is incomplete."
        )
    # Those are the cards of the player's other rounds, and of their neighbours.
    stored.gone, stored.room = [0] * len(stored.gone), {}
    return render(request, "coach/replay.html", replay_context(stored, Standard.BASIC))
