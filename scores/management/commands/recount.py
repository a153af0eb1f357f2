from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from scores.models import Tally


class Command(BaseCommand):
    help = "Count every stored round, and check the tally against the result. Safe during play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--repair", action="store_true", help="set the tally to the recount")

    def handle(self, *_: Any, repair: bool, **options: Any) -> None:
        kept, fresh = Tally.objects.recount(repair=repair)
        rounds = fresh["wins"].total()
        for group in fresh:
            for key in sorted(kept[group] | fresh[group]):
                if kept[group][key] != fresh[group][key]:
                    self.stdout.write(
                        f"{key}: tally {kept[group][key]}, rounds {fresh[group][key]}"
                    )
        if kept == fresh:
            self.stdout.write(f"The tally matches all {rounds} rounds.")
        elif repair:
            self.stdout.write(f"Repaired: the tally now matches all {rounds} rounds.")
        else:
            raise CommandError("The tally differs from the rounds. Run again with --repair.")
