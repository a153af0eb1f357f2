from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from blackjack import house_rules
from blackjack.rules import CASINO, CUSTOM, Rules
from coach.strategy import edges
from common.forms import Amount, first_error
from common.http import is_fetch, route, see
from common.limits import ACTIONS, ODDS
from game.addresses import about_a_game, game_query
from game.house_wording import about, phrases
from game.pages import FIRST_BET
from game.sessions import GameSession
from learn import services
from learn.basic.exam import LENGTH, READY, Exam
from learn.forms import casino_rules, hand_answer
from learn.models import Learner
from learn.services import Visit
from learn.views.felt import OUT_OF_DATE, asking, felt
from learn.views.visits import visiting


class _BetForm(forms.Form):
    bet = Amount("Your bet", 1, 100_000)


@ensure_csrf_cookie
@route(get=ODDS, post=ACTIONS, heavy="GET")
@visiting
def exam(request: HttpRequest, visit: Visit) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            services.answer_exam(visit, answer=hand_answer(request))
        except services.Stale:
            error = OUT_OF_DATE
        if not visit.learner.exam:
            result = visit.learner.result
            return see("test", **(game_query(house_rules.game(result["rules"])) if result else {}))
        if not (error or is_fetch(request)):
            return see("test")
    if not visit.learner.exam:
        overview: HttpResponse = _overview(request, visit=visit)
        return overview
    under_way = Exam.load(visit.learner.exam)
    context = asking(under_way.question) | {
        "title": "Test",
        "rules": under_way.rules,
        "about": about(under_way.rules),
        "step": under_way.step,
        "done": under_way.step,
        "goal": len(under_way.questions),
        "error": error,
    }
    return felt(request, "exam", context, 409 if error else 200)


@route(post=ODDS, heavy="POST")
@visiting
def start(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.start_exam(visit, rules=casino_rules(request, "a test"))
    return see("test")


@route(post=ACTIONS)
@visiting
def abandon(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.abandon_exam(visit)
    return see("learn")


@about_a_game
def _overview(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The result for one set of rules, if there is one, the way to start, and the other rules."""
    learner = visit.learner
    rules = casino_rules(request, "a test")
    exams = (*learner.results, *learner.paused)
    tested = dict.fromkeys(house_rules.game(each["rules"]) for each in exams)
    context: dict[str, Any] = _tests_under(rules, learner) | {
        "length": LENGTH,
        "pass_mark": LENGTH - READY,
        "others": [_tests_under(other, learner) for other in tested if other != rules],
    }
    if not (result := context["result"]):
        return render(request, "learn/exam.html", context)
    usual = _last_bet(visit.session, result.rules)
    form = _BetForm({"bet": request.GET.get("bet", "").strip() or usual})
    bet = form.cleaned_data["bet"] if form.is_valid() else usual
    errors_cost = result.hourly_cost * bet
    edge_cost = edges.house_edge(result.rules) * edges.ROUNDS_AN_HOUR * bet
    context |= {
        "form": form,
        "error": first_error(form),
        "bet": bet,
        "errors_cost": errors_cost,
        "edge_cost": edge_cost,
        "total_cost": round(errors_cost, 2) + round(edge_cost, 2),
        "rounds_an_hour": edges.ROUNDS_AN_HOUR,
    }
    return render(request, "learn/exam.html", context, status=400 if context["error"] else 200)


def _tests_under(rules: Rules, learner: Learner) -> dict[str, Any]:
    result, paused = learner.result_for(rules), learner.paused_for(rules)
    return {
        "rules": rules,
        "game": game_query(rules),
        "phrases": phrases(rules).values(),
        "result": result and Exam.load(result),
        "paused": paused and Exam.load(paused),
    }


def _last_bet(session: GameSession, rules: Rules) -> float:
    """At these rules' table, or else at the other with betting."""
    seats = (session.seat(table) for table in (rules, CASINO, CUSTOM))
    return next((seat.round.bet for seat in seats if seat.round), FIRST_BET)
