"""Answer with a seat: as JSON, as the whole page, or as the part that the page's script swaps."""

import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse

from blackjack.cards import DECK
from blackjack.round import Phase, Winner
from blackjack.rules import MAX_BET, Action
from blackjack.shuffle import MAX_PLAYER_SEED
from common import heavy
from common.http import is_fetch, wants_json
from common.numbers import number
from game import house_wording
from game.seat import REBUY, Seat
from game.sessions import session_of
from game.state import State, public
from game.wording import ABOUT, ACTIONS, NOTES, tally
from scores.models import Checkpoint, Tally

CHIPS = (1, 5, 25, 100)
FIRST_BET = 10
# Other apps add to the table's context through these, for the template blocks that they fill.
CONTEXT_PROVIDERS: list[Callable[[HttpRequest, Seat], dict[str, Any]]] = []
_PLAYS = (Action.HIT, Action.STAY, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)


class _Button(NamedTuple):
    action: Action
    name: str
    key: str
    # What it does to the player's chips.
    stake: str
    why_off: str | None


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
    # A refused form comes back as it was typed. Without JavaScript, a link carries it.
    typed: dict[str, Any] = (request.POST if status == 400 else request.GET).dict()
    context = {
        "state": state,
        "round": state.round,
        "table": seat.rules.name,
        "player": session_of(request).player,
        "tables": ABOUT,
        "about": house_wording.about(seat.rules),
        "split": len(state.round.hands) if len(state.round.hands) > 1 else 0,
        "betting": seat.rules.betting,
        "error": error,
        "note": NOTES.get(after),
        "rules_changed": seat.round and seat.round.rules != seat.rules,
        "between_rounds": over or state.round.phase is Phase.WAITING,
        "game_over": over and _is_news(request, state, after),
        "buttons": _buttons(seat, state),
        "seed": typed.get("player_seed", "")[:MAX_PLAYER_SEED],
        "api_next": settings.DECK_SOURCE == "api",
        "tally": tally(Tally.objects.wins(backlog="skip")) if over or not fragment else "",
        # The script keeps it up to date. Counting after each round cost 15% of the action rate.
        "own_wins": None if fragment else _own_wins(request),
        **(_betting(state, typed, after) if seat.rules.betting else {}),
        **extra,
    }
    for provider in CONTEXT_PROVIDERS:
        context |= provider(request, seat)
    if fragment:  # With no request, its forms get no CSRF token: the script sends the cookie's.
        return HttpResponse(render_to_string("table/felt.html", context), status=status)
    return render(request, "table/page.html", context, status=status)


def after_move(request: HttpRequest, seat: Seat, move: str, **query: str) -> HttpResponse:
    if is_fetch(request) or wants_json(request):
        # The move is stored, so this request must not run again. The GET can.
        with contextlib.suppress(heavy.Deferred):
            return table(request, seat, after=move)
    query = {"step": str(seat.step), "after": move} | query
    return HttpResponseRedirect(reverse("table", args=[seat.rules.name], query=query), status=303)


def _is_news(request: HttpRequest, state: State, after: str) -> bool:
    """Whether the finished round's result is one that the player has yet to see."""
    if after in NOTES:
        return False
    if is_fetch(request):
        return request.META.get("HTTP_X_RESULT_SHOWN") != state.round_id
    return bool(after)


def _own_wins(request: HttpRequest) -> dict[Winner, int]:
    player = session_of(request).player
    assert player
    wins = Checkpoint.objects.wins([player])[player]
    return {winner: wins[winner] for winner in Winner}


def _buttons(seat: Seat, state: State) -> list[_Button]:
    """Insurance's two while it is on offer, else all the others, legal now or not."""
    round_ = state.round
    if not state.rules.betting:
        return [_button(seat, action, ACTIONS[action].button) for action in state.rules.actions]
    if round_.phase is Phase.INSURANCE:
        if round_.even_money:
            insure = _button(seat, Action.INSURE, "Even money", f"Win {round_.bet}")
        else:
            insure = _button(seat, Action.INSURE, stake=f"Bet {number(round_.bet / 2)} more")
        return [insure, _button(seat, Action.DECLINE)]
    stakes = dict.fromkeys((Action.DOUBLE, Action.SPLIT), f"Bet {round_.bet} more")
    return [_button(seat, action, stake=stakes.get(action, "")) for action in _PLAYS]


def _button(seat: Seat, action: Action, name: str = "", stake: str = "") -> _Button:
    words = ACTIONS[action]
    return _Button(action, name or words.name, words.key, stake, seat.refusal(action))


def _betting(state: State, typed: dict[str, Any], after: str) -> dict[str, Any]:
    most = min(MAX_BET, int(state.chips))
    last_bet = 0 if after == REBUY else state.round.bet
    size = state.rules.decks * len(DECK)
    return {
        "chips": CHIPS,
        "most": most,
        "bet": typed.get("bet", min(last_bet or FIRST_BET, most)),
        "shoe_size": size,
        "discards": size - state.cards_left,
    }
