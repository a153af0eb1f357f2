"""What every view of Learn starts from."""

import functools
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from common.http import View, problem
from common.zones import local_now
from game.sessions import session_of
from learn.models import Learner
from learn.services import Visit
from players.signed_out import tell_if_signed_out


def visiting(view: View) -> View:
    """Gives the view a `Visit`, and answers a bad field with a 400."""

    @tell_if_signed_out
    @functools.wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> Any:
        session = session_of(request)
        visit = Visit(session, Learner.objects.read(session.player), local_now(request))
        try:
            return view(request, visit, **kwargs)
        except ValidationError as error:
            return problem(request, 400, error.messages[0])

    return wrapped
