"""What every view of Learn starts from."""

import functools
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone

from common.http import View, problem
from common.zones import zone_of
from game.sessions import session_of
from learn.models import Learner
from learn.services import Visit
from players.signed_out import tell_if_signed_out


def visiting(view: View) -> View:
    """Gives the view a `Visit`, and answers a bad field with a 400."""

    @tell_if_signed_out
    @functools.wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> Any:
        session, now = session_of(request), timezone.now()
        today = timezone.localdate(now, zone_of(request)).toordinal()
        visit = Visit(session, Learner.objects.read(session.player), today, now.timestamp())
        try:
            return view(request, visit, **kwargs)
        except ValidationError as error:
            return problem(request, 400, error.messages[0])

    return wrapped
