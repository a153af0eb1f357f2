"""Choosing the Custom table's rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from blackjack.rules import CUSTOM
from common.forms import first_error
from common.http import is_fetch, route, wants_json
from common.limits import ACTIONS, UNLIMITED
from game import pages, services
from game.forms import StepForm
from game.house_form import RulesForm
from game.house_wording import PRESETS, title
from game.seat import NEW_SHOE
from game.sessions import session_of


@route(get=UNLIMITED, post=ACTIONS)
def rules(request: HttpRequest) -> HttpResponse:
    """A GET shows the rules of its link, if it has any, and changes nothing."""
    if request.method != "POST":
        form = RulesForm(request.GET)
        return _page(request, form, 400 if form.errors else 200, first_error(form))
    session, form, seen = session_of(request), RulesForm(request.POST), StepForm(request.POST)
    if error := first_error(form, seen):
        return _page(request, form, 400, error)
    try:
        seat = services.seat_for(session=session, rules=CUSTOM, move=NEW_SHOE, **seen.cleaned_data)
        moved = seat.change_rules(form.cleaned_data["rules"])
        seat = services.play(player=session.open(), seat=seat, moved=moved)
    except services.Conflict as conflict:
        return _page(request, form, 409, str(conflict))
    return pages.after_move(request, seat, "rules")


def _page(request: HttpRequest, form: RulesForm, status: int, error: str) -> HttpResponse:
    seat = services.sit(session=session_of(request), rules=CUSTOM)
    if is_fetch(request) or wants_json(request):
        return pages.table(request, seat, status=status, error=error)
    shown = form.cleaned_data.get("rules") if form.is_given else seat.rules
    context = {
        "table": CUSTOM.name,
        "player": session_of(request).player,
        "step": seat.step,
        "in_round": bool(seat.refusal(NEW_SHOE)),
        "name": f"{title(shown)} rules" if shown else "Rules",
        "rules": shown,
        "form": RulesForm.showing(shown) if shown else form,
        "presets": PRESETS,
        "error": error,
        "stale": status == 409,
    }
    return render(request, "game/house_rules.html", context, status=status)
