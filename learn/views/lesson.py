"""A lesson keeps its place in its address. Only finishing it is stored."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import ensure_csrf_cookie

from blackjack.cards import parse_cards
from common.http import route, see
from common.limits import ACTIONS, UNLIMITED
from game.state import show
from learn import lessons, services
from learn.lessons import Lesson, Step
from learn.services import Visit
from learn.views.felt import buttons, face_up, felt, keyed
from learn.views.visits import visiting

_SIGNALS = {
    "hit": "Tap the felt",
    "stay": "Wave",
    "double": "Bet, 1 finger",
    "split": "Bet, 2 fingers",
    "surrender": "Draw a line",
}


@ensure_csrf_cookie
@route(get=UNLIMITED, post=ACTIONS)
@visiting
def lesson(request: HttpRequest, visit: Visit, slug: str) -> HttpResponse:
    if not (found := lessons.named(slug)):
        raise Http404
    if request.method == "POST":
        services.finish_lesson(visit, slug=slug)
        return see("learn", finished=slug)
    at = _number(request, "at", len(found.steps) - 1)
    step = found.steps[at]
    done, choice = _number(request, "done", len(step.answers)), request.GET.get("action")
    is_open = done < len(step.answers)
    is_right = is_open and choice == step.answers[done]
    done += is_right
    context = {
        "title": found.title,
        "lesson": found,
        "step": step,
        "at": at,
        "sign": step.sign,
        "tray": step.tray,
        "answered": done,
        "is_over": done == len(step.answers),
        "is_last": at == len(found.steps) - 1,
        "chosen": choice if is_open and not is_right else None,
        "say": step.say[done : done + 1],
        "signals": step.signals[done : done + 1],
        "done": at + (done == len(step.answers)),
        "goal": len(found.steps),
    }
    return felt(
        request, "lesson", context | (_quiz(step) if step.choices else _hand(found, step, done))
    )


@route(post=ACTIONS)
@visiting
def skip(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.skip_lessons(visit, slugs=[lesson.slug for lesson in lessons.course()])
    return see("learn")


def _number(request: HttpRequest, name: str, most: int) -> int:
    text = request.GET.get(name, "").strip()[:9]
    return min(int(text), most) if text.isdecimal() else 0


def _hand(lesson: Lesson, step: Step, done: int) -> dict[str, Any]:
    round_ = step.round(done)
    offered = buttons(round_, lesson.actions)
    if lesson.by_signals:
        offered = [
            button._replace(name=_SIGNALS[button.value], signal=button.value) for button in offered
        ]
    return {"round": show(round_), "buttons": offered, "betting": True}


def _quiz(step: Step) -> dict[str, Any]:
    shown = face_up(parse_cards(step.dealer), parse_cards(step.player))
    return {"round": shown, "buttons": keyed(step.choices)}
