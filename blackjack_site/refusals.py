"""Requests that are refused before Django reads their body or the database."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from scores.http import View, problem

# Where the gateway puts its `Refusal` in a request's environ, for Django to put into words.
KEY = "blackjack.refusal"


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def is_oversize(stated_length: str) -> bool:
    return stated_length.isdecimal() and float(stated_length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def refuse_early(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Django's own limit leaves out the files in a form, and reads them all first.
        if is_oversize(str(request.META.get("CONTENT_LENGTH", ""))):
            most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
            message = f"The body is over the limit: {most} KiB for a form, and 4 KiB at /score."
            return problem(request, 413, message)
        response: HttpResponse
        if refusal := request.META.get(KEY):
            response = problem(request, refusal.status, str(refusal))
            response["Retry-After"] = "2"
        else:
            response = get_response(request)
        return response

    return middleware
