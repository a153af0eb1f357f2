"""`GET /score` and `POST /score`."""

import hmac
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from blackjack.round import Winner
from common.http import is_loopback, problem, route, try_later
from common.limits import REPORTS, UNLIMITED
from scores import reports
from scores.models import Round, Tally
from scores.models.tally import BacklogBusy

MAX_BODY = 4096


# Another site's page can't send application/json without a preflight, which is refused.
@csrf_exempt
@route(get=UNLIMITED, post=REPORTS, errors="only json")
def score(request: HttpRequest) -> HttpResponse:
    try:
        return _report(request) if request.method == "POST" else _tally(request)
    except reports.BadReport as error:
        return problem(request, 400, str(error))
    except BacklogBusy:
        return try_later(request, "Imported rounds are being counted. Try again shortly.")


def _tally(request: HttpRequest) -> HttpResponse:
    wins = Tally.objects.wins(reports.table_name(request.GET.get("table")), backlog="try")
    return JsonResponse(
        {"dealer": wins[Winner.DEALER], "player": wins[Winner.PLAYER], "ties": wins[Winner.TIE]}
    )


def _report(request: HttpRequest) -> HttpResponse:
    if reason := _denial(request):
        response = problem(request, 401, reason)
        response["WWW-Authenticate"] = "Bearer"
        return response
    if request.content_type != "application/json":
        return problem(request, 415, "Send the body as Content-Type: application/json.")
    body = request.read(MAX_BODY + 1)
    if len(body) > MAX_BODY:
        return problem(request, 413, "The body is over the limit of 4 KiB.")
    round_, is_new = Round.objects.get_or_store(reports.parse(body))
    return JsonResponse(_as_json(round_), status=201 if is_new else 200)


def _denial(request: HttpRequest) -> str | None:
    if settings.SCORE_API_TOKEN:
        scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
        right = hmac.compare_digest(token.strip().encode(), settings.SCORE_API_TOKEN.encode())
        if scheme.lower() != "bearer" or not right:
            return "The token is missing or wrong: send Authorization: Bearer TOKEN."
    elif (
        settings.PUBLIC
        or not is_loopback(request.META["REMOTE_ADDR"])
        or "X-Forwarded-For" in request.headers
        or "Forwarded" in request.headers
    ):
        return "On a public site, POST /score is closed until SCORE_API_TOKEN is set."
    return None


def _as_json(round_: Round) -> dict[str, Any]:
    return {
        "round": str(round_.pk),
        "id": round_.report_id or None,
        "winner": round_.winner,
        "hand": round_.hand,
        "table": round_.table or None,
        "source": round_.source,
        "played_at": round_.played_at.isoformat(timespec="milliseconds"),
    }
