import os
from collections.abc import Iterable
from typing import Any

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from blackjack_site import static_files, wsgi_input

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
django.setup(set_prefix=False)

from blackjack_site import outages, upkeep  # noqa: E402 - they import models

static_files.collect()
settings.DATABASES["default"]["CLIENT"]["timeoutMS"] = outages.TIMEOUT_MS  # type: ignore[index]
_handler = WSGIHandler()
upkeep.start()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    wsgi_input.normalise(environ)
    return _handler(environ, start_response)
