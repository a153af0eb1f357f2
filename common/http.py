"""What all views share: how one is declared, and one shape for errors, in JSON or as a page."""

import contextlib
import functools
import ipaddress
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, Literal

from django.conf import settings
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    JsonResponse,
)
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt

from common.heavy import Deferred
from common.limits import Limit

View = Callable[..., Any]
Method = Literal["GET", "POST"]
# A page unless JSON is asked for, JSON unless a page is asked for by name, or always JSON.
Errors = Literal["page", "json", "only json"]

# A form isn't sent again by itself after a longer wait than this: its sender may have left.
_RESEND_SECONDS = 60
_FORMATS = {
    "application/json": "json", "application/*": "json", "text/html": "page", "text/*": "page",
    "*/*": "any",
}  # fmt: skip


@dataclass(frozen=True)
class Route:
    limits: dict[str, Limit]
    heavy: Method | None
    errors: Errors


def route(
    *,
    get: Limit | None = None,
    post: Limit | None = None,
    heavy: Method | None = None,
    errors: Errors = "page",
) -> Callable[[View], View]:
    """Declares a view. It takes only the methods that have a limit.

    `heavy` names a method that is always heavy work. Password hashes and new charts need no
    declaration, since they say so themselves: see common/heavy.py.
    """
    limits = {method: limit for method, limit in (("GET", get), ("POST", post)) if limit}
    allowed = [*limits, "HEAD"] if get else [*limits]

    def decorator(view: View) -> View:
        @functools.wraps(view)
        def checked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            if request.method in allowed:
                response: HttpResponseBase = view(request, **kwargs)
            else:
                response = problem(request, 405, f"This address takes {' or '.join(limits)}.")
                response["Allow"] = ", ".join(allowed)
            return response

        checked.route = Route(limits, heavy, errors)  # type: ignore[attr-defined]
        return checked if post else csrf_exempt(checked)

    return decorator


def route_of(view: View) -> Route | None:
    """None for the admin's pages behind its login."""
    return getattr(view, "route", None)


def wants_json(request: HttpRequest) -> bool:
    return _preferred(request) == "json"


def wants_page(request: HttpRequest) -> bool:
    """Whether HTML is asked for by name, and not just as anything."""
    return _preferred(request) == "page"


def _preferred(request: HttpRequest) -> str:
    """`get_preferred_type` takes `application/json; charset=utf-8` for another type than JSON."""
    names = (f"{each.main_type}/{each.sub_type}" for each in request.accepted_types)
    return next((_FORMATS[name] for name in names if name in _FORMATS), "any")


def is_fetch(request: HttpRequest) -> bool:
    """Whether the page's own script sent this, and so wants a part of a page."""
    return request.META.get("HTTP_X_REQUESTED_WITH") == "fetch"


def see(name: str, *args: object, **query: Any) -> HttpResponse:
    """A 303 to a named route, so that a reload doesn't send a form again."""
    return go_to(reverse(name, args=args, query=query))


def way_back(request: HttpRequest) -> str:
    """The page of this site that the address names as `next`, if any."""
    url = request.GET.get("next", "")
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else ""


def shared_url(request: HttpRequest, path: str) -> str:
    """For another device. On a home network, localhost would mean that device itself."""
    if settings.LAN and is_loopback(request.META["REMOTE_ADDR"]):
        return f"http://{settings.LAN[0]}:{request.get_port()}{path}"
    return request.build_absolute_uri(path)


def go_to(url: str) -> HttpResponse:
    """As `see`, for an address."""
    return HttpResponseRedirect(url, status=303)


def state_json(state: dict[str, Any], status: int, error: str) -> HttpResponse:
    """A refused move is answered with the reason, and the state as it is now."""
    return JsonResponse({"error": error, "state": state} if error else state, status=status)


def after_write(request: HttpRequest, answer: Callable[[], HttpResponse], url: str) -> HttpResponse:
    """A script or a program gets the answer at once, and a form is sent on to `url`."""
    if is_fetch(request) or wants_json(request):
        # The change is stored, so this request must not run again. The GET can.
        with contextlib.suppress(Deferred):
            return answer()
    return go_to(url)


def problem(request: HttpRequest, status: int, message: str, **context: Any) -> HttpResponse:
    """An error page, or `{"error": message}` for a program. It needs no database."""
    if _wants_json_errors(request):
        return JsonResponse({"error": message}, status=status)
    context |= {"status": status, "title": HTTPStatus(status).phrase, "message": message}
    return HttpResponse(render_to_string("problem.html", context), status=status)


def try_later(
    request: HttpRequest,
    message: str,
    *,
    status: int = 503,
    seconds: int = 2,
    by_itself: bool = True,
) -> HttpResponse:
    """A refusal that will pass. Its page keeps all that was typed, and asks again `by_itself`."""
    if _wants_json_errors(request):
        response = problem(request, status, message)
    elif request.method == "POST":
        # With the sender's own CSRF token, so that another site's form gains nothing here.
        wait = by_itself and seconds <= _RESEND_SECONDS and seconds
        form = {"fields": request.POST.lists(), "wait": wait}
        response = problem(request, status, message, form=form, retrying=wait)
    else:
        response = problem(request, status, message, retrying=by_itself)
        if by_itself:
            response["Refresh"] = str(seconds)
    response["Retry-After"] = str(seconds)
    return response


def _wants_json_errors(request: HttpRequest) -> bool:
    """By its path, since a request can fail before it is matched to a view."""
    errors: Errors = "page"
    with contextlib.suppress(Resolver404):
        if declared := route_of(resolve(request.path_info).func):
            errors = declared.errors
    if errors == "only json" or is_fetch(request):
        return True
    return wants_json(request) if errors == "page" else not wants_page(request)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
