from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie

from coach import charts
from coach.forms import game_query
from coach.models import StoredChart
from common.http import allow, is_fetch, wants_json
from game.engine.odds.decision import for_hand
from game.engine.rules import Action
from game.house_wording import about, title
from learn import forms, services
from learn.drills import Drill
from learn.models import Learner
from learn.path import SITTING
from learn.questions import Question
from learn.services import Visit
from learn.views.shared import OUT_OF_DATE, answer_of, asking, felt, visiting


@ensure_csrf_cookie
@allow("GET", "POST")
@visiting
def drill(request: HttpRequest, visit: Visit) -> HttpResponse:
    chosen = forms.drill_of(request, visit.learner)
    if request.method != "POST":
        services.take_in_mistakes(visit=visit)
        services.open_drill(visit=visit, drill=chosen)
        # Where an answer without JavaScript leads: `step` says that it is still the latest.
        fresh = request.GET.get("step") == str(visit.learner.step) and not wants_json(request)
        return _answer(request, visit, chosen, answered=fresh and bool(visit.learner.last))
    try:
        services.answer_drill(visit=visit, drill=chosen, answer=answer_of(request))
    except services.Stale:
        services.open_drill(visit=visit, drill=chosen)
        Learner.objects.find_durable({"_id": visit.learner.player}, ["_id"])
        return _answer(request, visit, chosen, error=OUT_OF_DATE)
    if is_fetch(request) or wants_json(request):
        return _answer(request, visit, chosen, answered=True)
    url = f"{reverse('drill')}?{chosen.query}&step={visit.learner.step}"
    return HttpResponseRedirect(url, status=303)


def _answer(
    request: HttpRequest, visit: Visit, drill: Drill, *, answered: bool = False, error: str = ""
) -> HttpResponse:
    learner, status = visit.learner, 409 if error else 200
    question = Question.load(drill.rules, learner.question)
    last = Question.load(drill.rules, learner.last) if answered else None
    correct = last and learner.last["action"] == last.spot.answer
    if wants_json(request):
        asked = question.dump() | {"actions": question.decision.actions}
        state: dict[str, Any] = {"step": learner.step, "question": asked}
        if last:
            state |= {"correct": correct, "answer": last.spot.answer, "reason": last.reason}
        return JsonResponse({"error": error, "state": state} if error else state, status=status)
    hands = learner.hands_on(visit.day)
    context = asking(question) | {
        "title": drill.name,
        "drill": drill,
        "game": game_query(drill.rules),
        "game_name": title(drill.rules),
        "about": about(drill.rules),
        "step": learner.step,
        "done": hands,
        "goal": SITTING,
        "just_finished": answered and hands == SITTING,
        "error": error,
        "last": last,
    }
    if last and drill.other:
        there = for_hand(drill.other, last.player, [last.dealer or ""])
        context["elsewhere"] = (
            title(drill.other),
            StoredChart.objects.chart(drill.other).play(there),
        )
    if not last or correct:
        return felt(request, "drill", context, status)
    row = charts.line(StoredChart.objects.chart(drill.rules), last.spot.row)
    miss = asking(last) | {
        "chosen": Action(learner.last["action"]),
        "row": row,
        "row_name": charts.row_name(last.spot.row),
        "key": {cell.mark: cell for cell in row}.values(),
        # So that going on takes no second round trip.
        "following": render_to_string("learn/felt/drill.html", context | {"last": None}),
    }
    return felt(request, "miss", context | miss)
