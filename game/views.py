from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie

from blackjack.cards import DECK
from blackjack.house_rules import to_fields
from blackjack.rules import CLASSIC, CUSTOM, Rules
from common.forms import first_error
from common.http import route, wants_json
from common.limits import ACTIONS, UNLIMITED
from game import pages, records, services
from game.addresses import names_rules, naming, table_url
from game.forms import DealForm, MoveForm
from game.house_form import RulesForm
from game.seat import DEAL, NEW_SHOE
from game.sessions import session_of

_LONGEST_BET = 30


@ensure_csrf_cookie
@route(get=UNLIMITED)
def table(request: HttpRequest, rules: Rules = CLASSIC) -> HttpResponse:
    session = session_of(request)
    seat = services.sit(session=session, rules=rules)
    session.renew_cookie()
    linked = None
    if rules.name == CUSTOM.name and not wants_json(request):
        in_round = bool(seat.refusal(NEW_SHOE))
        if not names_rules(request.GET):
            if named := naming(request, to_fields(seat.rules if in_round else session.game)):
                return named
        else:
            form = RulesForm(request.GET)
            linked = form.cleaned_data["rules"] if form.is_valid() else None
            if not linked or (in_round and linked not in (seat.rules, session.game)):
                return HttpResponseRedirect(reverse("tables", query=request.GET))
    # Where a move without JavaScript leads: `step` says that it is still the latest.
    after = request.GET.get("after", "") if request.GET.get("step") == str(seat.step) else ""
    return pages.table(request, seat, after=after, linked=linked)


@route(post=ACTIONS)
def action(request: HttpRequest, rules: Rules, move: str) -> HttpResponse:
    session, seen = session_of(request), MoveForm(request.POST)
    if not seen.is_valid():
        return pages.refusal(request, rules, 400, first_error(seen))
    try:
        seat = services.seat_for(session=session, rules=rules, move=move, **seen.cleaned_data)
        if move != DEAL:
            moved = seat.move(move)
        elif (form := DealForm(request.POST, seat.chips if rules.betting else None)).is_valid():
            moved = seat.deal(**form.cleaned_data)
        else:
            return pages.refusal(request, rules, 400, first_error(form))
        seat = services.play(player=session.open(), seat=seat, moved=moved)
    except services.Conflict as conflict:
        return pages.refusal(request, rules, 409, str(conflict))
    kept_bet = move == NEW_SHOE and "bet" in request.POST
    query = {"bet": request.POST["bet"][:_LONGEST_BET]} if kept_bet else {}
    return pages.after_move(request, seat, move, **query)


@route(get=UNLIMITED)
def play(request: HttpRequest) -> HttpResponse:
    session = session_of(request)
    return redirect(table_url(session.game if session.has_picked else session.last_table()))


@route(get=UNLIMITED)
def check(request: HttpRequest, round_id: str) -> HttpResponse:
    """The page that checks a round's shuffle. The checking is done in the browser."""
    stored = records.own(session_of(request).player, round_id)
    claim = stored.shuffle | {
        "table": stored.table,
        "round": str(stored.pk),
        "decks": stored.dealt_under.decks,
        "position": stored.position,
        "cards": stored.cards,
        "places": stored.room.get("places"),
    }
    return render(request, "game/check.html", {"stored": stored, "claim": claim, "deck": DECK})
