"""Answer with a seat: as JSON, as the whole page, or as the part that the page's script swaps."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from common.http import is_fetch, wants_json
from game import house_wording
from game.engine.cards import DECK
from game.engine.round import Phase
from game.engine.rules import MAX_BET, Action
from game.engine.shuffle import MAX_PLAYER_SEED
from game.seat import REBUY, Seat
from game.state import State, public
from game.wording import ABOUT, ACTIONS, NOTES, ActionWords, tally
from scores.models import Tally

# A released name. New code uses `ACTIONS`.
BUTTONS = {action: (words.button, words.key) for action, words in ACTIONS.items()}
CHIPS = (1, 5, 25, 100)
FIRST_BET = 10
# Other apps add to the table's context through these, for the template blocks that they fill.
CONTEXT_PROVIDERS: list[Callable[[HttpRequest, Seat], dict[str, Any]]] = []


def table(
    request: HttpRequest,
    seat: Seat,
    *,
    status: int = 200,
    error: str = "",
    after: str = "",
    **extra: Any,
) -> HttpResponse:
    """`after` names the move that has just been made, if one has."""
    state = public(seat)
    if wants_json(request):
        body = {"error": error, "state": state.as_json()} if error else state.as_json()
        return JsonResponse(body, status=status)
    over, fragment = state.round.phase is Phase.OVER, is_fetch(request)
    # A refused form comes back as it was typed.
    typed: dict[str, Any] = request.POST.dict() if status == 400 else {}
    context = {
        "state": state,
        "round": state.round,
        "table": seat.rules.name,
        "tables": ABOUT,
        "game_name": house_wording.title(seat.rules),
        "about": house_wording.about(seat.rules),
        "split": len(state.round.hands) if len(state.round.hands) > 1 else 0,
        "betting": seat.rules.betting,
        "error": error,
        "after": after,
        "note": NOTES.get(after),
        "between_rounds": over or state.round.phase is Phase.WAITING,
        # A page that is simply opened asks whether to play, even after a finished round.
        "game_over": over and after not in NOTES and bool(after or error or fragment),
        "buttons": _buttons(state),
        "seed": typed.get("player_seed", "")[:MAX_PLAYER_SEED],
        "tally": tally(Tally.objects.wins(backlog="skip")) if over or not fragment else "",
        **(_betting(state, typed, after) if seat.rules.betting else {}),
        **extra,
    }
    for provider in CONTEXT_PROVIDERS:
        context |= provider(request, seat)
    if fragment:  # With no request, its forms get no CSRF token: the script sends the cookie's.
        return HttpResponse(render_to_string("table/felt.html", context), status=status)
    return render(request, "table/page.html", context, status=status)


def _buttons(state: State) -> list[tuple[Action, ActionWords, bool]]:
    """Insurance's two while it is on offer, else all the others, legal now or not."""
    insuring = state.round.phase is Phase.INSURANCE
    return [
        (action, ACTIONS[action], action in state.actions)
        for action in state.rules.actions
        if insuring == (action in (Action.INSURE, Action.DECLINE))
    ]


def _betting(state: State, typed: dict[str, Any], after: str) -> dict[str, Any]:
    most = min(MAX_BET, int(state.chips))
    last_bet = 0 if after == REBUY else state.round.bet
    return {
        "chips": CHIPS,
        "most": most,
        "bet": typed.get("bet", min(last_bet or FIRST_BET, most)),
        "shoe_size": state.rules.decks * len(DECK),
    }
