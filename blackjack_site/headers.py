"""Every request's charset, and every answer's headers. Static files are answered before this."""

from django.http import HttpRequest, HttpResponse

from common.http import View

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "object-src 'none'"
    ),
    # Nearly every answer is one player's, at one step.
    "Cache-Control": "no-store",
}


def add_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding:  # Django refuses a form whose header spells it any other way.
            request.encoding = "utf-8"
        response: HttpResponse = get_response(request)
        for name, value in HEADERS.items():
            response[name] = value
        return response

    return middleware
