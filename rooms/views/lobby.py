"""Making a room, finding one by its code, and inviting others to it."""

import io
import re

import segno
from django.http import HttpRequest, HttpResponse

from common.forms import first_error
from common.http import problem, route, see, wants_json
from common.limits import ACTIONS, NEW_ROOMS, UNLIMITED
from game.house_form import RulesForm
from game.sessions import session_of
from rooms import services
from rooms.forms import RoomForm
from rooms.views import pages
from rooms.views.answers import after_change, plain_code


@route(get=UNLIMITED, post=NEW_ROOMS)
def lobby(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        # A whole link may be pasted in place of its code.
        path = re.split("[?#]", request.GET.get("code", ""))[0]
        code = plain_code(path.strip().rstrip("/").rpartition("/")[2])
        return see("room", code) if code else pages.lobby(request)
    form, game = RoomForm(request.POST), RulesForm(request.POST)
    if error := first_error(form, game):
        if wants_json(request):
            return problem(request, 400, error)
        return pages.lobby(request, status=400, error=error)
    session = session_of(request)
    session.keep()
    room = services.create(
        player=session.open(), rules=game.cleaned_data["rules"], **form.cleaned_data
    )
    return after_change(request, room, 201)


@route(get=ACTIONS)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    svg = io.BytesIO()
    segno.make_qr(pages.invitation(request, plain_code(code) or "-")).save(
        svg, "svg", light="#fff", omitsize=True
    )
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml")
