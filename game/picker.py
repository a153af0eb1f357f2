"""Tables: every way to play, and the one place to pick a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from blackjack.rules import CLASSIC, CUSTOM, SIMPLE
from common.forms import first_error
from common.http import go_to, route, way_back
from common.limits import ACTIONS, UNLIMITED
from game import pages, services
from game.addresses import table_url, without_game
from game.forms import StepForm
from game.house_form import RulesForm
from game.house_wording import GAMES
from game.seat import NEW_SHOE
from game.sessions import session_of
from game.wording import ABOUT, SHARED_RULES


@route(get=UNLIMITED, post=ACTIONS)
def tables(request: HttpRequest, for_learning: bool = False) -> HttpResponse:
    """Picking a game leads to its table, or back to the page that asked."""
    back = way_back(request) or (reverse("learn") if for_learning else "")
    form = RulesForm(request.POST if request.method == "POST" else request.GET)
    if request.method == "POST" and form.is_valid():
        services.pick_game(session=session_of(request), rules=form.cleaned_data["rules"])
        return go_to(without_game(back) if back else table_url(session_of(request).game))
    return _page(request, form, back=back, for_learning=for_learning)


@route(post=ACTIONS)
def rules(request: HttpRequest) -> HttpResponse:
    """Picking a game as a move at the Custom table."""
    session = session_of(request)
    form, seen = RulesForm(request.POST), StepForm(request.POST)
    if error := first_error(form, seen):
        return pages.refusal(request, CUSTOM, 400, error)
    try:
        seat = services.seat_for(session=session, rules=CUSTOM, move=NEW_SHOE, **seen.cleaned_data)
        moved = seat.change_rules(form.cleaned_data["rules"])
        seat = services.play(player=session.open(), seat=seat, moved=moved)
    except services.Conflict as conflict:
        return pages.refusal(request, CUSTOM, 409, str(conflict))
    session.pick(seat.rules)
    return pages.after_move(request, seat, "rules")


def _page(request: HttpRequest, form: RulesForm, *, back: str, for_learning: bool) -> HttpResponse:
    session, error = session_of(request), first_error(form)
    linked = form.cleaned_data["rules"] if form.is_given and not error else None
    own = session.game if session.has_picked else None
    context = {
        "games": GAMES,
        "own": own,
        "has_own_rules": own and all(game.rules != own for game in GAMES),
        "simpler": {} if for_learning else {t.name: ABOUT[t.name] for t in (CLASSIC, SIMPLE)},
        "tables": ABOUT,
        "shared_rules": SHARED_RULES,
        "back": back,
        "for_learning": for_learning,
        "form": form if error else RulesForm.showing(linked or session.game),
        "linked": linked,
        "is_setting": form.is_given,
        "error": error,
    }
    return render(request, "game/tables.html", context, status=400 if error else 200)
