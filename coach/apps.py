from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        from coach.models import Totals
        from players import closing

        closing.ON_CLOSE.append(lambda player, heir: Totals.objects.drop(player))
