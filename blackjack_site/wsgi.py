import os

import django
from django.core.wsgi import get_wsgi_application

from blackjack_site import static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
django.setup()
static_files.collect()
application = get_wsgi_application()
