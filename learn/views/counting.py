"""The counting drills, and the countdown."""

import contextlib
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie

from blackjack.rules import Action, Rules
from common import limits
from common.http import is_fetch, route, see
from common.mongo import Document
from game.addresses import about_a_game, game_query
from game.buttons import Button, for_action, offered
from game.house_wording import about
from game.wording import ACTIONS
from learn import services
from learn.counting import countdown as counted
from learn.counting.drills import SKILLS, CountingDrill
from learn.counting.quiz import Quiz
from learn.forms import casino_rules, quiz_answer
from learn.services import Visit
from learn.views.felt import OUT_OF_DATE, face_up, felt, keyed
from learn.views.visits import visiting


@ensure_csrf_cookie
@route(get=limits.ODDS, post=limits.ACTIONS, heavy="GET")
@about_a_game
@visiting
def drill(request: HttpRequest, visit: Visit, slug: str) -> HttpResponse:
    if slug not in SKILLS:
        raise Http404
    chosen, error = CountingDrill(casino_rules(request, "counting"), slug), ""
    if request.method != "POST":
        services.open_drill(visit, drill=chosen)
    else:
        try:
            services.answer_drill(visit, drill=chosen, answer=quiz_answer(request))
        except services.Stale:
            error = OUT_OF_DATE
    if not (place := visit.learner.place_in(chosen.query)):
        return see("count-drill", slug, **game_query(chosen.rules))
    if request.method == "POST" and not (error or is_fetch(request)):
        return see("count-drill", slug, **game_query(chosen.rules), step=place["step"])
    # `step` asks for the last answer too, as after a reload, if it is still the latest.
    is_fresh = request.GET.get("step") == str(place["step"])
    is_news = not error and (request.method == "POST" or is_fresh)
    return _show(request, visit, chosen, place if is_news else place | {"last": {}}, error)


@ensure_csrf_cookie
@route(get=limits.UNLIMITED, post=limits.ACTIONS)
@visiting
def countdown(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A deck goes on only at its own address, as after a reload. Any other visit starts afresh."""
    deck = request.GET.get("deck")
    if request.method == "POST":
        if "guessed" in request.POST:
            services.disown_best_time(visit)
        elif "action" not in request.POST:
            services.start_countdown(visit)
            deck = counted.quiz(visit.learner.countdown["run"]).code
        else:
            with contextlib.suppress(services.Stale):  # What is there now says so.
                services.finish_countdown(visit, answer=quiz_answer(request))
        if not is_fetch(request):
            return see("countdown", deck=deck) if deck else see("countdown")
    kept = visit.learner.countdown
    context = {"title": "Count down a deck", "best": kept.get("best"), "done": 0, "goal": 1}
    run = kept.get("run")
    is_running = run and counted.seconds(run, timezone.now()) < counted.LONGEST_SECONDS
    if is_running and (quiz := counted.quiz(run)).code == deck:
        context |= {"question": quiz, "buttons": keyed(quiz.choices), "is_quiz": True}
        return felt(request, "countdown", context | {"step": 0, "goal": len(quiz.player)})
    if last := kept.get("last"):
        quiz = counted.quiz(last)
        context |= {"last": last, "quiz": quiz, "round": face_up([], quiz.dealer)}
        context |= {"is_best": counted.last_is_best(kept)}
    return felt(request, "countdown_start", context | {"aim": counted.GOAL_SECONDS})


def _show(
    request: HttpRequest, visit: Visit, drill: CountingDrill, place: Document, error: str
) -> HttpResponse:
    last = Quiz.load(place["last"]) if place["last"] else None
    context = _asking(Quiz.load(place["question"]), drill.rules) | {
        "title": drill.skill.name,
        "drill": drill,
        "game": game_query(drill.rules),
        "rules": drill.rules,
        "about": about(drill.rules),
        "step": place["step"],
        "done": drill.settled(visit.learner.schedule, visit.day),
        "goal": len(drill.topics),
        "error": error,
        "last": last,
    }
    if not last or place["last"]["action"] == last.answer:
        return felt(request, "quiz", context, 409 if error else 200)
    following = render_to_string("learn/felt/quiz.html", context | {"last": None})
    right, chosen = (_name(last, each) for each in (last.answer, place["last"]["action"]))
    miss = {"right": right, "wrong": chosen, "following": following}
    return felt(request, "quiz_miss", context | _asking(last, drill.rules) | miss)


def _asking(quiz: Quiz, rules: Rules) -> dict[str, Any]:
    return {
        "question": quiz,
        "round": face_up(quiz.dealer, quiz.player),
        "buttons": _plays(quiz, rules) if quiz.is_play else keyed(quiz.choices),
        "is_quiz": not quiz.is_play,
        "sign": quiz.sign,
        "tray": quiz.tray,
    }


def _plays(quiz: Quiz, rules: Rules) -> list[Button]:
    """In the table's places, with those that are closed turned off."""
    return [
        for_action(action, quiz.refusal(action))
        for action in offered(rules.actions, insuring=Action.DECLINE in quiz.choices)
    ]


def _name(quiz: Quiz, choice: str) -> str:
    return ACTIONS[Action(choice)].name if quiz.is_play else choice
