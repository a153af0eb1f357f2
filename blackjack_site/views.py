"""The health check, and the answers to requests that went wrong."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse

from blackjack_site import outages
from blackjack_site.models import Counter
from common.http import problem, route, wants_json
from common.limits import UNLIMITED


@route(get=UNLIMITED, errors="only json")
def healthz(request: HttpRequest) -> HttpResponse:
    Counter.objects.collection.database.command("ping")
    return JsonResponse({"database": "ok"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return problem(request, 400, "This host name is not in the site's ALLOWED_HOSTS.")
    if isinstance(exception, RequestDataTooBig):
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
        return problem(request, 413, f"The form is over the limit of {limit} KiB.")
    return problem(request, 400, "The request is malformed.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "Your account isn't allowed to do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if wants_json(request):  # A program's author needs the technical name.
        return problem(request, 403, "The CSRF check failed: send the csrftoken cookie's value.")
    causes = "You may have signed in or out since it was loaded, or cookies may be blocked."
    return problem(request, 403, f"This page is out of date, so nothing was changed. {causes}")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for any uncaught error, in a view or in middleware."""
    ours = "Something went wrong on our side. Your round is saved."
    return outages.answer(request, sys.exception()) or problem(request, 500, ours)
