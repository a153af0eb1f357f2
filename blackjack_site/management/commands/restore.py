import gzip
import os
import re
import zlib
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from blackjack_site import startup
from blackjack_site.mongo import tools
from scores.models import Tally


class Command(BaseCommand):
    help = "Restore the site's database, and no other, from a backup. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *_: Any, file: Path, **options: Any) -> None:
        name = connection.settings_dict["NAME"]
        try:  # mongorestore would find a damaged file only after it had dropped collections.
            with gzip.open(file) as archive:
                archive.seek(0, os.SEEK_END)
        except (OSError, EOFError, zlib.error) as error:
            raise CommandError(f"Can't read {file}: {error}. Nothing was changed.") from None
        report = tools.run(
            "mongorestore", f"--archive={file}", f"--nsInclude={name}.*", "--drop", "--stopOnError"
        )
        if not re.search(r"\b[1-9]\d* document\(s\) restored", report):
            raise CommandError(f"{file} holds no database named {name}. Nothing was changed.")
        startup.migrate()
        Tally.objects.recount(repair=True)  # A backup taken during play is not of one instant.
        self.stdout.write(f"Restored the database {startup.which_database()}, from {file}.")
