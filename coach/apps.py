from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        from coach import table
        from game import pages

        pages.CONTEXT_PROVIDERS.append(table.context)
