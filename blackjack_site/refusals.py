"""Answers to the requests that are too large, too slow, or too many."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.log import log_response

from common.http import View, problem, try_later

# Where the gateway puts its `Refusal` in a request's environ, for Django to render.
KEY = "blackjack.refusal"


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def check_length(length: int | str) -> None:
    """Django's own limit leaves out the files in a form, and reads them all first."""
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if str(length).isdecimal() and float(length) > most:
        limits = f"{most // 1024} KiB for a form, and 4 KiB at /score"
        raise Refusal(413, f"The body is over the limit: {limits}.")


def refuse_early(get_response: View) -> View:
    """Before Django reads the body or the database."""

    def middleware(request: HttpRequest) -> HttpResponse:
        refusal: Refusal | None = request.META.get(KEY)
        try:
            check_length(request.META.get("CONTENT_LENGTH", ""))
        except Refusal as oversize:
            refusal = oversize
        if refusal is None:
            response: HttpResponse = get_response(request)
            return response
        return _answer(request, refusal)

    return middleware


def _answer(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if refusal.status == 503:
        response = try_later(request, str(refusal))
    else:
        response = problem(request, refusal.status, str(refusal))
    log_response("%s (%s)", refusal, request.path, response=response, request=request)
    return response
