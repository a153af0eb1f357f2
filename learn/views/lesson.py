"""A lesson. Its address names the step, and with none it goes on from where it was left."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.csrf import ensure_csrf_cookie

from blackjack.cards import parse_cards
from common.http import is_fetch, route, see
from common.limits import ACTIONS, UNLIMITED
from game.state import ShownHand, ShownRound, show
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
    sent = request.POST if request.method == "POST" else request.GET
    if request.method == "POST" and "action" not in sent:
        services.reach(visit, lesson=found, at=found.end[0], done=found.end[1])
        return see("learn", finished=slug)
    if "at" not in sent and (place := visit.learner.places.get(slug)):
        return see("lesson", slug, at=place[0], done=place[1])
    at = _number(sent, "at", len(found.steps) - 1)
    step = found.steps[at]
    before, choice = _number(sent, "done", len(step.answers)), sent.get("action")
    is_open = before < len(step.answers)
    is_right = is_open and choice == step.answers[before]
    done = before + is_right
    if request.method == "POST":
        if is_right:
            services.reach(visit, lesson=found, at=at, done=done)
        if not is_fetch(request):
            return see("lesson", slug, at=at, done=before, action=choice)
    context: dict[str, Any] = {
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
    context |= _quiz(step) if step.choices else _hand(found, step, done)
    if not found.says_soft:
        context["round"] = _without_soft(context["round"])
    return felt(request, "lesson", context)


@route(post=ACTIONS)
@visiting
def skip(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.skip_lessons(visit, slugs=[lesson.slug for lesson in lessons.course()])
    return see("learn")


def _number(sent: QueryDict, name: str, most: int) -> int:
    text = sent.get(name, "").strip()[:9]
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


def _without_soft(shown: ShownRound) -> ShownRound:
    def plain(hand: ShownHand) -> ShownHand:
        return replace(hand, cards=tuple(replace(card, soft=False) for card in hand.cards))

    return replace(shown, dealer=plain(shown.dealer), hands=tuple(map(plain, shown.hands)))
