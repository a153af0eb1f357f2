from django.apps import AppConfig


class LearnConfig(AppConfig):
    name = "learn"

    def ready(self) -> None:
        from learn import merging
        from learn.export import exported
        from players import closing, export

        closing.ON_CLOSE.append(merging.hand_over)
        export.OTHER_PARTS["learning"] = exported
