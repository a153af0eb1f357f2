"""Installing the site, and reading saved charts offline. The service worker does the caching."""

import hashlib
import json
import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse

from common.http import route
from common.limits import UNLIMITED

_ICON_SIZES = (192, 512)


@route(get=UNLIMITED)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in _ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": "Open Shoe blackjack",
        "short_name": "Open Shoe",
        "start_url": reverse("learn"),
        "scope": "/",
        "display": "standalone",
        "theme_color": "#082e1c",
        "background_color": "#12633c",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@route(get=UNLIMITED)
def page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_page())


@route(get=UNLIMITED)
def worker(request: HttpRequest) -> HttpResponse:
    """It changes with the offline page or any of its files, which makes browsers replace it."""
    html = _page()
    shell = {
        "version": hashlib.sha256(html.encode()).hexdigest()[:16],
        "page": reverse("offline"),
        "files": sorted(set(re.findall(rf'"({re.escape(settings.STATIC_URL)}[^"#]+)', html))),
    }
    worker = json.dumps(static("js/offline/worker.js"))
    script = f"self.shell = {json.dumps(shell)};\nimportScripts({worker});\n"
    return HttpResponse(script, content_type="text/javascript")


def _page() -> str:
    """With no request, so it has nothing of any player's."""
    return render_to_string("learn/offline.html")
