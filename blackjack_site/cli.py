"""The entry points behind `manage.py` and the installed `blackjack` command."""

import errno
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from blackjack_site.mongo import errors


def manage(argv: list[str]) -> None:
    module = "test_settings" if argv[1:2] == ["test"] else "settings"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"blackjack_site.{module}")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - Django would hide a bad setting as an unknown command
        execute_from_command_line(argv)
    except KeyboardInterrupt:
        sys.exit(130)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            sys.exit(f"The disk is full. The data folder, {settings.DATA_DIR}, needs 500 MB free.")
        if not errors.is_outage(error):
            raise
        sys.exit(errors.advice(error))


def blackjack() -> None:
    program, *args = sys.argv
    if not args or args[0].startswith("-"):
        args = ["play", *args]
    manage([program, *args])
