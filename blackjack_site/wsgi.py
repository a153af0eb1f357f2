import os
import re
from collections.abc import Iterable
from typing import Any

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from blackjack_site import outages, static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
django.setup(set_prefix=False)
static_files.collect()
settings.DATABASES["default"]["CLIENT"]["timeoutMS"] = outages.TIMEOUT_MS  # type: ignore[index]
_handler = WSGIHandler()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    # The site reads UTF-8. Django would try any codec that a request names, and crash on some
    # before there is a request to answer.
    environ["CONTENT_TYPE"] = re.sub(r"(?i);\s*charset[^;]*", "", environ.get("CONTENT_TYPE", ""))
    return _handler(environ, start_response)
