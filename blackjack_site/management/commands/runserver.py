from typing import Any

from django.contrib.staticfiles.management.commands import runserver

from blackjack_site import startup


class Command(runserver.Command):
    """Django's development server, which here migrates first, so that a fresh clone works."""

    addr: str

    def run(self, **options: Any) -> None:
        startup.check_exposure(self.addr)
        # In the reloader's parent too, which keeps the embedded server up between reloads.
        startup.migrate()
        super().run(**options)
