"""What the views share: the visit, an answer's fields, and a page that is a felt."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.round import Round, refusal
from blackjack.rules import CASINO, Action
from common.http import View, is_fetch, problem
from common.zones import zone_of
from game import forms as game_forms
from game.sessions import session_of
from game.state import ShownHand, ShownRound, show, shown_cards
from game.wording import ACTIONS
from learn import forms
from learn.models import Learner
from learn.questions import Question
from learn.services import Answer, Visit
from players.signed_out import tell_if_signed_out

OUT_OF_DATE = "That question is no longer open, perhaps because of another tab. Here is the next."
_INSURANCE = (Action.INSURE, Action.DECLINE)


class Button(NamedTuple):
    # Its id, and the value that it sends.
    value: str
    name: str
    key: str
    why_off: str | None = None


def visiting(view: View) -> View:
    """Gives the view a `Visit`, and answers a bad field with a 400."""

    @tell_if_signed_out
    @functools.wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> Any:
        session, now = session_of(request), timezone.now()
        today = timezone.localdate(now, zone_of(request)).toordinal()
        visit = Visit(session, Learner.objects.read(session.player), today, now.timestamp())
        try:
            return view(request, visit, **kwargs)
        except game_forms.BadField as error:
            return problem(request, 400, str(error))

    return wrapped


def answer_of(request: HttpRequest) -> Answer:
    step = game_forms.step(request.POST)
    return Answer(step, forms.action(request), request.POST.get("asked", ""))


def offered(actions: Sequence[Action], *, insuring: bool) -> list[Action]:
    """Insurance's two while it is on offer, else all the others, legal now or not."""
    return [action for action in actions if (action in _INSURANCE) == insuring]


def buttons(round_: Round, actions: Sequence[Action]) -> list[Button]:
    return [
        Button(action, ACTIONS[action].name, ACTIONS[action].key, refusal(round_, action))
        for action in offered(actions, insuring=Action.DECLINE in round_.legal)
    ]


def asking(question: Question) -> dict[str, Any]:
    """The context for a question on the felt."""
    return {
        "question": question,
        "round": show(question.round),
        "buttons": buttons(question.round, question.rules.actions),
    }


def face_up(dealer: Sequence[Card], player: Sequence[Card]) -> ShownRound:
    """Cards that are no round of the engine's."""
    hands = []
    for cards, first in ((dealer, 0), (player, len(dealer))):
        hand = Hand()
        for place, card in enumerate(cards, first):
            hand = hand.with_card(CASINO, card, place)
        hands.append(ShownHand(shown_cards(CASINO, hand), hand.total))
    return ShownRound(dealer=hands[0], hands=(hands[1],) if player else ())


def keyed(choices: Sequence[str]) -> list[Button]:
    """Figures get letters, or 1 might answer −1. Words get numbers, or S might not stand."""
    keys = "ASDFG" if any(map(str.isnumeric, "".join(choices))) else "12345"
    return [Button(name, name, keys[place]) for place, name in enumerate(choices)]


def felt(
    request: HttpRequest, name: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """The whole page, or the part that its script swaps."""
    template = f"learn/felt/{name}.html"
    if is_fetch(request):
        return HttpResponse(render_to_string(template, context), status=status)
    return render(request, "learn/felt/page.html", context | {"felt": template}, status=status)


def see(name: str, **query: str) -> HttpResponse:
    return HttpResponseRedirect(reverse(name, query=query), status=303)
