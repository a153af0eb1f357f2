from typing import Any

from django.core.management.commands import loaddata

from blackjack_site import startup
from blackjack_site.management import DERIVED_MODELS
from learn.upgrade import make_one_game
from scores.models import Round, Tally


class Command(loaddata.Command):
    def handle(self, *fixtures: str, **options: Any) -> None:
        startup.migrate()
        exclude = [*options["exclude"], *DERIVED_MODELS]
        # An earlier version's dump has fields that are gone.
        super().handle(*fixtures, **options | {"exclude": exclude, "ignore": True})
        make_one_game(options["database"])
        if Round in self.models:  # They may have replaced rounds that were counted differently.
            Tally.objects.recount(repair=True)
