import datetime
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie

from blackjack.rules import CASINO, Rules
from common.forms import valid
from common.http import after_write, problem, route, shared_url, state_json, wants_json
from common.limits import ACTIONS, ODDS
from daily import dates, play, services
from daily.hands import HANDS
from daily.models import Attempt, Day
from daily.result import Result
from game import buttons
from game.forms import MoveForm
from game.house_wording import about
from game.seat import Seat
from game.services import Conflict
from game.state import public
from learn.services import Visit
from learn.views.felt import felt
from learn.views.visits import visiting

_CLOSED = "That date has no hands. They open when it begins somewhere on Earth, and last a year."


@ensure_csrf_cookie
@route(get=ODDS)
@visiting
def today(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Once begun, a page has its date's address, so that a reload after midnight resumes it."""
    day, attempt = services.look(visit.session.player, str(visit.now.date()))
    if day and not wants_json(request):
        return redirect("daily-date", attempt.date)
    return _answer(request, visit, day, attempt)


@ensure_csrf_cookie
@route(get=ODDS)
@visiting
def page(request: HttpRequest, visit: Visit, date: datetime.date) -> HttpResponse:
    if not dates.is_open(date):
        return problem(request, 404, _CLOSED)
    day, attempt = services.look(visit.session.player, str(date))
    # Where a move without JavaScript leads: `step` says that it is still the latest.
    is_news = request.GET.get("step") == str(attempt.step)
    if day and attempt.is_over and not (is_news or wants_json(request)):
        return _result_page(request, visit, Result(day, attempt, _link(request, attempt)))
    return _answer(request, visit, day, attempt)


@route(post=ACTIONS)
@visiting
def action(request: HttpRequest, visit: Visit, date: datetime.date, move: str) -> HttpResponse:
    if not dates.is_open(date):
        return problem(request, 404, _CLOSED)
    seen = valid(MoveForm(request.POST))
    try:
        day, attempt = services.make_move(
            visit, date=date, move=move, step=seen["step"], round=seen["round"]
        )
    except Conflict as conflict:
        found = services.look(visit.session.player, str(date))
        # It made no write, so wait until what it read can't be rolled back.
        Attempt.objects.find_durable({"_id": found[1].pk}, ["_id"])
        return _answer(request, visit, *found, error=str(conflict))
    url = reverse("daily-date", args=[date], query={"step": attempt.step})
    return after_write(request, lambda: _answer(request, visit, day, attempt), url)


def _answer(
    request: HttpRequest, visit: Visit, day: Day | None, attempt: Attempt, error: str = ""
) -> HttpResponse:
    seat, status = play.as_seat(day, attempt), 409 if error else 200
    if wants_json(request):
        return state_json(_as_json(request, day, attempt, seat), status, error)
    shown, address = public(seat).round, reverse("daily-date", args=[attempt.date])
    context = _about(request, visit, attempt) | {
        "address": address,
        "round": shown,
        "betting": True,
        "about": about(CASINO),
        "bet": play.BET,
        "error": error,
        "buttons": buttons.at_table(seat, shown, address),
        "marks": [*attempt.marks, *[None] * (HANDS - attempt.played)],
        "game": visit.session.game,
        **(_verdict(day, attempt, visit.session.game) if day and shown.winner else {}),
        "unfinished": not day and _unfinished_yesterday(visit, attempt),
    }
    return felt(request, "table", context, status, app="daily")


def _verdict(day: Day, attempt: Attempt, game: Rules) -> dict[str, Any]:
    """The last hand's first mistake, if any, and whether the player's own game plays it so."""
    if not (mistakes := play.mistakes(day, attempt, attempt.played - 1)):
        return {}
    before, advice = mistakes[0]
    is_opening = len(before.players_cards) == 2
    is_own_play = is_opening and play.play_under(game, before) is advice.chosen
    return {"advice": advice, "is_own_play": is_own_play}


def _as_json(request: HttpRequest, day: Day | None, attempt: Attempt, seat: Seat) -> dict[str, Any]:
    legal = [move for move in play.MOVES if not play.refusal(seat, attempt, move)]
    state = replace(public(seat), actions=legal, round_id=attempt.hand_id, deck="local").as_json()
    del state["next_commitment"]
    result = Result(day, attempt, _link(request, attempt)) if day and attempt.is_over else None
    return state | {
        "date": attempt.date,
        "played": attempt.played,
        "of": HANDS,
        "result": result and result.as_json(),
    }


def _result_page(request: HttpRequest, visit: Visit, result: Result) -> HttpResponse:
    context = _about(request, visit, result.attempt) | {
        "result": result,
        "hands": result.hands(visit.session.game),
        "feeds_drill": result.feeds_drill(visit.session.game),
        "standing": visit.standing,
    }
    return render(request, "daily/result.html", context)


def _about(request: HttpRequest, visit: Visit, attempt: Attempt) -> dict[str, Any]:
    date = datetime.date.fromisoformat(attempt.date)
    return {
        "attempt": attempt,
        "date": date,
        "is_today": date == visit.now.date(),
        "of": HANDS,
        "link": _link(request, attempt),
        "picture": shared_url(request, static("icon-512.png")),
    }


def _link(request: HttpRequest, attempt: Attempt) -> str:
    return shared_url(request, reverse("daily-date", args=[attempt.date]))


def _unfinished_yesterday(visit: Visit, attempt: Attempt) -> str | None:
    """Its date, for one whom midnight interrupted."""
    yesterday = str(visit.now.date() - datetime.timedelta(days=1))
    before = Attempt.objects.read(attempt.player, yesterday)
    return yesterday if before.hands and not before.is_over else None
