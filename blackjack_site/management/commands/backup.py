import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from blackjack_site import startup
from blackjack_site.mongo import tools


class Command(BaseCommand):
    help = "Copy the site's database, and no other, to a file that only you can read."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *_: Any, file: Path, **options: Any) -> None:
        name, which = connection.settings_dict["NAME"], startup.which_database()
        if startup.is_new_database():
            raise CommandError(f"The database {which}, is empty. {file} was not written.")
        try:
            # A backup that fails must not replace the last good one.
            with tempfile.TemporaryDirectory(dir=file.parent) as private:
                archive = Path(private, "archive")
                archive.touch(mode=0o600)
                tools.run("mongodump", f"--db={name}", f"--archive={archive}")
                archive.replace(file)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from None
        self.stdout.write(f"Saved the database {which}, in {file}.")
