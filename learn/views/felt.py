"""A page of Learn that is a felt: its cards, its buttons and its template."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.round import Round, refusal
from blackjack.rules import CASINO, Action
from common.http import is_fetch
from game.buttons import Button, for_action, offered
from game.state import ShownHand, ShownRound, show, shown_cards
from learn.basic.questions import Question

OUT_OF_DATE = "That question is no longer open, perhaps because of another tab. Here is the next."


def buttons(round_: Round, actions: Sequence[Action]) -> list[Button]:
    return [
        for_action(action, refusal(round_, action))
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
    request: HttpRequest, name: str, context: dict[str, Any], status: int = 200, app: str = "learn"
) -> HttpResponse:
    """The whole page, or the part that its script swaps."""
    template = f"{app}/felt/{name}.html"
    if is_fetch(request):
        return HttpResponse(render_to_string(template, context), status=status)
    return render(request, f"{app}/felt/page.html", context | {"felt": template}, status=status)
