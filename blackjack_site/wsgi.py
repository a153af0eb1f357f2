import os

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from blackjack_site import static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
django.setup(set_prefix=False)

from blackjack_site import outages, upkeep  # noqa: E402 - they import models

static_files.collect()
settings.DATABASES["default"]["CLIENT"]["timeoutMS"] = outages.TIMEOUT_MS  # type: ignore[index]
application = WSGIHandler()
upkeep.start()
