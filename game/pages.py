"""Answer with a seat: as JSON, as the whole page, or as the part that the page's script swaps."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from bson import ObjectId
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.module_loading import import_string

from blackjack.round import Phase, Winner
from blackjack.rules import CUSTOM, MAX_BET, Rules
from blackjack.shuffle import MAX_PLAYER_SEED
from common.http import after_write, is_fetch, problem, state_json, wants_json
from game import buttons, house_wording, services
from game.models import Session
from game.seat import REBUY, Seat
from game.sessions import session_of
from game.state import State, public
from game.wording import NOTES, tally
from scores.models import Checkpoint, Tally

CHIPS = (1, 5, 25, 100)
FIRST_BET = 10
_CLOSED = "You have just signed in or out elsewhere, so nothing was played."
_FELT = "game/table/felt.html"


def table(
    request: HttpRequest,
    seat: Seat,
    *,
    status: int = 200,
    error: str = "",
    after: str = "",
    linked: Rules | None = None,
    **extra: Any,
) -> HttpResponse:
    """`after` names the move just made, if any, and `linked` the rules that the address names.

    `extra` adds to the context, or overrides it.
    """
    state = public(seat)
    if wants_json(request):
        return state_json(state.as_json(), status, error)
    over, fragment = state.round.phase is Phase.OVER, is_fetch(request)
    session = session_of(request)
    between_rounds = over or state.round.phase is Phase.WAITING
    is_betting_now = between_rounds and seat.rules.betting
    game_over = over and _is_news(request, state, after)
    address = reverse("table", args=[seat.rules.name])
    wanted = _wanted(seat, linked or session.game)
    rules = wanted if wanted and between_rounds else seat.rules
    # A refused form comes back as it was typed. Without JavaScript, a link carries it.
    typed: dict[str, Any] = (request.POST if status == 400 else request.GET).dict()
    context = {
        "state": state,
        "round": state.round,
        "table": seat.rules.name,
        "address": address,
        "player": session.player,
        "rules": rules,
        "wanted": wanted,
        "is_own_game": wanted and wanted == session.game,
        "about": house_wording.about(rules),
        "betting": seat.rules.betting,
        "error": error,
        "note": NOTES.get(after),
        "rules_changed": not game_over and seat.round and seat.round.rules != rules,
        "between_rounds": between_rounds,
        "game_over": game_over,
        "buttons": () if is_betting_now else buttons.at_table(seat, state.round, address),
        "seed": typed.get("player_seed", "")[:MAX_PLAYER_SEED],
        "api_next": settings.DECK_SOURCE == "api",
        "tally": tally(Tally.objects.wins(backlog="skip")) if over or not fragment else "",
        # Counting after each round would cost a third of the action rate. So the script adds the
        # round that it sees end, and asks again if `steps_elsewhere` or the step shows other play.
        "own_wins": None if fragment else _own_wins(session.open()),
        "steps_elsewhere": session.steps_besides(seat.rules),
        **(_betting(state, typed, after) if seat.rules.betting else {}),
        **import_string(settings.TABLE_COACH)(request, seat),
        **extra,
    }
    if fragment:  # With no request, its forms get no CSRF token: the script sends the cookie's.
        return HttpResponse(render_to_string(_FELT, context), status=status)
    return render(request, "game/table/page.html", context | {"felt": _FELT}, status=status)


def refusal(request: HttpRequest, rules: Rules, status: int, error: str) -> HttpResponse:
    """A move that changed nothing is answered with the table as it is now."""
    session = session_of(request)
    seat = services.sit(session=session, rules=rules)
    if is_fetch(request) and not Session.objects.is_open(session.open()):
        # Its table hasn't moved on, so the shuffle's check would see a legal move refused.
        return problem(request, status, _CLOSED)
    return table(request, seat, status=status, error=error)


def after_move(request: HttpRequest, seat: Seat, move: str, **query: str) -> HttpResponse:
    query = {"step": str(seat.step), "after": move} | query
    url = reverse("table", args=[seat.rules.name], query=query)
    return after_write(request, lambda: table(request, seat, after=move), url)


def bet_fields(chips: Decimal, last: int, typed: dict[str, Any]) -> dict[str, Any]:
    """For `felt/bet.html`. It offers the `last` bet again."""
    most, bet = min(MAX_BET, int(chips)), last
    if not bet or bet > chips / 2:  # One careless tap shouldn't stake most of the balance.
        bet = max(min(FIRST_BET, most // 4), 1)
    return {"chips": CHIPS, "most": most, "bet": typed.get("bet", bet)}


def _wanted(seat: Seat, game: Rules) -> Rules | None:
    """The game that the Custom table should change to, if it deals another."""
    is_other = seat.rules.name == CUSTOM.name and game != seat.rules
    return replace(game, name=CUSTOM.name) if is_other else None


def _is_news(request: HttpRequest, state: State, after: str) -> bool:
    """Whether the finished round's result is one that the player has yet to see."""
    if after in NOTES:
        return False
    if is_fetch(request):
        return request.META.get("HTTP_X_RESULT_SHOWN") != state.round_id
    return bool(after)


def _own_wins(player: ObjectId) -> dict[Winner, int]:
    wins = Checkpoint.objects.wins([player])[player]
    return {winner: wins[winner] for winner in Winner}


def _betting(state: State, typed: dict[str, Any], after: str) -> dict[str, Any]:
    size = state.rules.shoe_size
    last = 0 if after == REBUY else state.round.bet
    return bet_fields(state.chips, last, typed) | {
        "shoe_size": size,
        "discards": size - state.cards_left,
    }
