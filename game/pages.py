"""Answer with a seat: as JSON, as the whole page, or as the part that the page's script swaps."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from game import decisions
from game.engine.cards import DECK
from game.engine.round import Phase
from game.engine.rules import MAX_BET, Action
from game.engine.shuffle import MAX_PLAYER_SEED
from game.seat import REBUY, Seat
from game.state import public
from game.wording import ABOUT, NOTES
from scores.http import is_fetch, wants_json
from scores.models import Tally

# Each action's label and key.
BUTTONS = {
    Action.HIT: ("Hit me", "H"),
    Action.STAY: ("Stay", "S"),
    Action.DOUBLE: ("Double", "D"),
    Action.SPLIT: ("Split", "P"),
    Action.SURRENDER: ("Surrender", "R"),
    Action.INSURE: ("Insure", "I"),
    Action.DECLINE: ("Decline", "N"),
}
CHIPS = (1, 5, 25, 100)
FIRST_BET = 10


def table(
    request: HttpRequest,
    seat: Seat,
    *,
    status: int = 200,
    error: str = "",
    after: str = "",
    **extra: Any,
) -> HttpResponse:
    state = public(seat)
    if wants_json(request):
        body = {"error": error, "state": state.as_json()} if error else state.as_json()
        return JsonResponse(body, status=status)
    phase, fragment = state.round.phase, is_fetch(request)
    insuring = phase is Phase.INSURANCE
    context = {
        "state": state,
        "round": state.round,
        "table": seat.rules.name,
        "tables": ABOUT,
        "about": ABOUT[seat.rules.name],
        "url": f"/table/{seat.rules.name}/",
        "error": error,
        "seed": request.POST.get("player_seed", "")[:MAX_PLAYER_SEED] if status == 400 else "",
        "coach": request.COOKIES.get("coach") == "on",
        "last_decision": lambda: decisions.last(seat),
        "between_rounds": phase in (Phase.WAITING, Phase.OVER),
        # A page that is simply opened asks whether to play, even after a finished round.
        "after": after,
        "note": NOTES.get(after),
        "game_over": phase is Phase.OVER
        and after not in NOTES
        and bool(after or error or fragment),
        "buttons": tuple(
            (action, *BUTTONS[action], action in state.actions)
            for action in seat.rules.actions
            if insuring == (action in (Action.INSURE, Action.DECLINE))
        ),
        "wins": Tally.objects.wins() if phase is Phase.OVER or not fragment else None,
        **extra,
    }
    if seat.rules.betting:
        most = min(MAX_BET, int(state.chips))
        bet = request.POST.get("bet") if status == 400 else None
        last_bet = 0 if after == REBUY else state.round.bet
        context |= {
            "chips": CHIPS,
            "shoe_size": seat.rules.decks * len(DECK),
            "most": most,
            "bet": min(last_bet or FIRST_BET, most) if bet is None else bet,
        }
    if fragment:
        # With no request, its forms get no CSRF token. The script sends the cookie's.
        return HttpResponse(render_to_string("table/felt.html", context), status=status)
    return render(request, "table/page.html", context, status=status)
