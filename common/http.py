"""What all views share: one shape for errors, in JSON or as a page."""

import functools
import ipaddress
import re
from collections.abc import Callable
from decimal import Decimal
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.csrf import csrf_exempt

View = Callable[..., Any]


def wants_json(request: HttpRequest) -> bool:
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def wants_page(request: HttpRequest) -> bool:
    """Whether HTML is asked for by name, and not just as anything."""
    return request.get_preferred_type(["application/json", "text/html"]) == "text/html"


def is_fetch(request: HttpRequest) -> bool:
    """Whether the page's own script sent this, and so wants a part of a page."""
    return request.META.get("HTTP_X_REQUESTED_WITH") == "fetch"


def problem(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """An error page, or `{"error": message}` for a program. It needs no database."""
    if _is_api(request) or is_fetch(request) or wants_json(request):
        return JsonResponse({"error": message}, status=status)
    context = {"status": status, "title": HTTPStatus(status).phrase, "message": message}
    return HttpResponse(render_to_string("problem.html", context), status=status)


def _is_api(request: HttpRequest) -> bool:
    """By its path, since a request can fail before it is matched to a view."""
    if re.search(settings.JSON_BY_DEFAULT_PATHS, request.path):
        return not wants_page(request)
    return bool(re.search(settings.JSON_ONLY_PATHS, request.path))


def allow(*methods: str) -> Callable[[View], View]:
    """Django's `require_http_methods`, with an answer that says what is wrong."""
    allowed = (*methods, "HEAD") if "GET" in methods else methods

    def decorator(view: View) -> View:
        @functools.wraps(view)
        def checked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            if request.method in allowed:
                response: HttpResponseBase = view(request, **kwargs)
            else:
                response = problem(request, 405, f"This address takes {' or '.join(methods)}.")
                response["Allow"] = ", ".join(allowed)
            return response

        return checked if "POST" in methods else csrf_exempt(checked)

    return decorator


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def number(chips: Decimal | float) -> int | float:
    """Chips for JSON and CSV. They have one decimal place at most, which a float prints exactly."""
    return int(chips) if chips == int(chips) else float(chips)
