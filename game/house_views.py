"""Choosing the Custom table's rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from blackjack.rules import CUSTOM
from common.forms import first_error
from common.http import is_fetch, route, wants_json
from common.limits import ACTIONS, UNLIMITED
from game import forms, pages, services
from game.house_form import RulesForm
from game.house_wording import PRESETS, title
from game.seat import NEW_SHOE, Seat
from game.sessions import session_of

RULES = "rules"


@route(get=UNLIMITED, post=ACTIONS)
def rules(request: HttpRequest) -> HttpResponse:
    """A GET shows the rules of its link, if it has any, and changes nothing."""
    session = session_of(request)
    form = RulesForm(request.POST if request.method == "POST" else request.GET)
    status, error = (200, "") if form.is_valid() else (400, first_error(form))
    if request.method == "POST" and not error:
        try:
            seat = services.play(
                session=session,
                rules=CUSTOM,
                step=forms.step(request.POST),
                move=lambda seat: seat.change_rules(form.cleaned_data["rules"]),
            )
        except services.Conflict as conflict:
            status, error = 409, str(conflict)
        except forms.BadField as bad:
            status, error = 400, str(bad)
        else:
            return pages.after_move(request, seat, RULES)
    seat = services.sit(session=session, rules=CUSTOM)
    if is_fetch(request) or wants_json(request):
        return pages.table(request, seat, status=status, error=error)
    return _page(request, seat, form, status, error)


def _page(
    request: HttpRequest, seat: Seat, form: RulesForm, status: int, error: str
) -> HttpResponse:
    shown = form.cleaned_data.get("rules") if form.is_given else seat.rules
    context = {
        "table": CUSTOM.name,
        "step": seat.step,
        "in_round": bool(seat.refusal(NEW_SHOE)),
        "name": f"{title(shown)} rules" if shown else "Rules",
        "rules": shown,
        "form": RulesForm.showing(shown) if shown else form,
        "presets": PRESETS,
        "error": error,
        "stale": status == 409,
    }
    return render(request, "house_rules.html", context, status=status)
