from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        from coach import table
        from coach.models import Totals
        from game import pages
        from players import closing

        pages.CONTEXT_PROVIDERS.append(table.context)
        closing.ON_CLOSE.append(lambda player, heir: Totals.objects.drop(player))
