"""Normalise the parts of a request that Django would misread."""

import io
import re
from typing import Any

from django.conf import settings

# Django looks up any codec that a parameter names, and crashes on some. It also takes
# `application/json; charset=utf-8` for another type than JSON. The site uses only UTF-8.
_NEEDLESS_PARAMETER = re.compile(r";(?!\s*(q|boundary)=)[^;,]*", re.IGNORECASE)


def normalise(environ: dict[str, Any]) -> None:
    for header in ("CONTENT_TYPE", "HTTP_ACCEPT"):
        if header in environ:
            environ[header] = _NEEDLESS_PARAMETER.sub("", environ[header])
    # Django takes a body of unstated length for an empty one.
    if "HTTP_TRANSFER_ENCODING" in environ:
        body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
