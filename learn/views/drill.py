from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie

from blackjack.odds.decision import Decision
from blackjack.rules import CASINO, Action
from coach.advice.settings import settings_of
from coach.models import StoredChart
from coach.strategy import charts
from common.http import is_fetch, problem, route, state_json, wants_json
from common.limits import ACTIONS, ODDS
from common.mongo import Document
from game.addresses import about_a_game, game_query
from game.house_wording import about, title
from learn import forms, services
from learn.basic.drills import Drill, NothingToDrill
from learn.basic.questions import Question
from learn.forms import hand_answer
from learn.models import Learner
from learn.services import Visit
from learn.views.felt import OUT_OF_DATE, asking, felt
from learn.views.visits import visiting


@ensure_csrf_cookie
@route(get=ODDS, post=ACTIONS, heavy="GET")
@about_a_game
@visiting
def drill(request: HttpRequest, visit: Visit) -> HttpResponse:
    chosen = forms.drill_of(request, visit.learner)
    try:
        return (_post if request.method == "POST" else _get)(request, visit, chosen)
    except NothingToDrill as why:
        if wants_json(request):
            return problem(request, 400, str(why))
        return render(request, "learn/nothing.html", {"why": why})


def _get(request: HttpRequest, visit: Visit, drill: Drill) -> HttpResponse:
    services.take_in_mistakes(visit, standard=settings_of(request).standard)
    services.open_drill(visit, drill=drill)
    place = visit.learner.place_in(drill.query)
    assert place
    # `step` asks for the last answer too, as after a reload, if it is still the latest.
    fresh = request.GET.get("step") == str(place["step"]) and not wants_json(request)
    return _show(request, visit, drill, place if fresh else place | {"last": {}})


def _post(request: HttpRequest, visit: Visit, drill: Drill) -> HttpResponse:
    """It opens no drill: that may need a new chart, which is heavy work."""
    url, error = f"{reverse('drill')}?{drill.query}", ""
    if drill.rules.betting and visit.learner.place_in(drill.query):
        # Any wait for the chart that `_elsewhere` needs must come before the answer is stored.
        StoredChart.objects.chart(drill.other or CASINO)
    try:
        services.answer_drill(visit, drill=drill, answer=hand_answer(request))
    except services.Stale:
        # It made no write, so wait until what it read can't be rolled back.
        Learner.objects.find_durable({"_id": visit.learner.player}, ["_id"])
        error = OUT_OF_DATE
    if not (place := visit.learner.place_in(drill.query)):
        if wants_json(request):
            return problem(request, 409, "This drill has no open question. GET it first.")
        return HttpResponseRedirect(url, status=303)
    if error:
        return _show(request, visit, drill, place | {"last": {}}, error)
    if is_fetch(request) or wants_json(request):
        return _show(request, visit, drill, place)
    return HttpResponseRedirect(f"{url}&step={place['step']}", status=303)


def _show(
    request: HttpRequest, visit: Visit, drill: Drill, place: Document, error: str = ""
) -> HttpResponse:
    status = 409 if error else 200
    if wants_json(request):
        return state_json(_as_json(drill, place), status, error)
    done, goal = _progress(visit, drill)
    last = Question.load(drill.rules, place["last"]) if place["last"] else None
    context = asking(Question.load(drill.rules, place["question"])) | {
        "title": drill.name,
        "drill": drill,
        "game": game_query(drill.rules),
        "rules": drill.rules,
        "about": about(drill.rules),
        "step": place["step"],
        "done": done,
        "goal": goal,
        "just_finished": last and done == goal,
        "error": error,
        "last": last,
        "elsewhere": last and _elsewhere(drill, last),
    }
    if not last:
        return felt(request, "drill", context, status)
    ends_sitting = done == goal and not drill.missed
    if place["last"]["action"] == last.spot.answer:
        return (
            felt(request, "done", context | asking(last))
            if ends_sitting
            else felt(request, "drill", context)
        )
    # So that going on takes no second round trip.
    following = (
        "" if ends_sitting else render_to_string("learn/felt/drill.html", context | {"last": None})
    )
    miss = _miss(last) | {"chosen": Action(place["last"]["action"]), "following": following}
    return felt(request, "miss", context | miss)


def _as_json(drill: Drill, place: Document) -> dict[str, Any]:
    question = Question.load(drill.rules, place["question"])
    asked = question.dump() | {"actions": question.decision.actions}
    state = {"step": place["step"], "question": asked}
    if not place["last"]:
        return state
    last = Question.load(drill.rules, place["last"])
    chosen = Action(place["last"]["action"])
    correct = chosen is last.spot.answer
    reason = last.reason if correct else f"{last.objection(chosen)} {last.reason}"
    return state | {"correct": correct, "answer": last.spot.answer, "reason": reason}


def _progress(visit: Visit, drill: Drill) -> tuple[int, int]:
    """Through a test's misses, or else through the day's sitting."""
    if not drill.missed:
        standing = visit.standing
        return standing.hands, standing.goal
    memories = visit.learner.schedule.memories
    return sum(not memories[each.spot.key].missed for each in drill.missed), len(drill.missed)


def _elsewhere(drill: Drill, last: Question) -> tuple[str, Action] | None:
    """The play under the rules compared, or else the lessons', if it is another."""
    if not drill.rules.betting:
        return None
    other = drill.other or CASINO
    chart = StoredChart.objects.chart(other)
    play = chart.play(Decision.for_hand(other, last.player, [last.dealer or ""]))
    name = title(drill.other) if drill.other else "the lessons'"
    return None if play is last.spot.answer else (name, play)


def _miss(last: Question) -> dict[str, Any]:
    row = charts.line(StoredChart.objects.chart(last.rules), last.spot.row)
    return asking(last) | {
        "row": row,
        "row_name": charts.row_name(last.spot.row),
        "key": {cell.mark: cell for cell in row}.values(),
    }
