from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie

from blackjack.cards import DECK
from blackjack.house_rules import FIELDS
from blackjack.round import BadBet
from blackjack.rules import CLASSIC, CUSTOM, Rules
from common.http import route, wants_json
from common.limits import ACTIONS, UNLIMITED
from game import forms, pages, records, services
from game.seat import NEW_SHOE
from game.sessions import session_of
from game.wording import ABOUT, SHARED_RULES

_LONGEST_BET = 30


@ensure_csrf_cookie
@route(get=UNLIMITED)
def table(request: HttpRequest, rules: Rules = CLASSIC) -> HttpResponse:
    if rules.name == CUSTOM.name and not wants_json(request) and FIELDS.keys() & request.GET.keys():
        return HttpResponseRedirect(reverse("house-rules", query=request.GET))
    session = session_of(request)
    seat = services.sit(session=session, rules=rules)
    session.renew_cookie()
    # Where a move without JavaScript leads: `step` says that it is still the latest.
    fresh = request.GET.get("step") == str(seat.step)
    return pages.table(request, seat, after=request.GET.get("after", "") if fresh else "")


@route(post=ACTIONS)
def action(request: HttpRequest, rules: Rules, move: str) -> HttpResponse:
    session = session_of(request)
    try:
        step = forms.step(request.POST)
        seat = services.play(
            session=session, rules=rules, step=step, move=forms.move(move, request.POST)
        )
    except services.Conflict as conflict:
        return pages.table(request, conflict.seat, status=409, error=str(conflict))
    except (forms.BadField, BadBet) as error:
        seat = services.sit(session=session, rules=rules)
        return pages.table(request, seat, status=400, error=str(error))
    kept_bet = move == NEW_SHOE and "bet" in request.POST
    query = {"bet": request.POST["bet"][:_LONGEST_BET]} if kept_bet else {}
    return pages.after_move(request, seat, move, **query)


@route(get=UNLIMITED)
def play(request: HttpRequest) -> HttpResponse:
    return redirect("table", session_of(request).last_table().name)


@route(get=UNLIMITED)
def tables(request: HttpRequest) -> HttpResponse:
    return render(request, "tables.html", {"tables": ABOUT, "shared_rules": SHARED_RULES})


@route(get=UNLIMITED)
def check(request: HttpRequest, round_id: str) -> HttpResponse:
    """The page that checks a round's shuffle. The checking is done in the browser."""
    stored = records.own(session_of(request).player, round_id)
    claim = stored.shuffle | {
        "decks": stored.dealt_under.decks,
        "position": stored.position,
        "cards": stored.cards,
    }
    return render(request, "check.html", {"stored": stored, "claim": claim, "deck": DECK})
