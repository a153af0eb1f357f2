"""What `play` and `runserver` do before they serve."""

import os
import sys
import time
from datetime import timedelta

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from pymongo.errors import DuplicateKeyError

from blackjack_site import lan
from blackjack_site.mongo import errors
from common.http import is_loopback
from common.mongo import collection

# A command that dies while it migrates holds the others up for this long.
_TURN = timedelta(seconds=30)


def check_exposure(host: str) -> None:
    """Refuse to serve other machines with settings that are only right for this one."""
    if not is_loopback(host):
        if not settings.NAMED_HOSTS:
            raise CommandError(
                f"Serving on {host} needs ALLOWED_HOSTS, the names that players will type, as in "
                "ALLOWED_HOSTS=blackjack.example.org. POST /score then needs SCORE_API_TOKEN."
            )
        settings.PUBLIC = True
        os.environ["BLACKJACK_EXPOSED"] = "on"
    if settings.PROXY_COUNT and not settings.NAMED_HOSTS:
        raise CommandError("Behind a proxy, set ALLOWED_HOSTS to the site's public name.")
    if settings.HTTPS and not settings.PROXY_COUNT:
        raise CommandError(
            "HTTPS=on needs a proxy that handles TLS, and PROXY_COUNT=1 to trust it."
        )
    if settings.PUBLIC and not settings.SCORE_API_TOKEN:
        print("POST /score is closed until SCORE_API_TOKEN is set.", file=sys.stderr)
    if settings.PUBLIC and settings.DEBUG:
        print("DEBUG is on: error pages show hidden cards and settings.", file=sys.stderr)


def open_lan(host: str) -> str:
    """Has the workers answer at this machine's addresses on the home network. Gives the first."""
    if not is_loopback(host) or settings.HTTPS or settings.PROXY_COUNT:
        raise CommandError(
            "--lan finds its own address, and can't go with --host, HTTPS or a proxy."
        )
    if settings.DEBUG:
        raise CommandError("Turn DEBUG off for --lan: error pages show hidden cards and settings.")
    if not (found := lan.addresses()):
        raise CommandError(
            "This machine is on no home network. Connect it to Wi-Fi, and try again."
        )
    os.environ["BLACKJACK_LAN"] = ",".join(found)
    return found[0]


def is_new_database() -> bool:
    return not collection("django_migrations").find_one()


def which_database() -> str:
    """Its name and place, so that a wrong setting can't pass for lost data."""
    where = errors.named_hosts() or settings.DATA_DIR / "mongodb"
    return f"{connection.settings_dict['NAME']}, at {where}"


def migrate() -> None:
    """Apply what is unapplied. Commands that start together take turns, on any machine."""
    locks = collection("blackjack_site_lock")
    while _unapplied():
        now = timezone.now()
        try:
            free = {"_id": "migrate", "until": {"$lt": now}}
            locks.update_one(free, {"$set": {"until": now + _TURN}}, upsert=True)
        except DuplicateKeyError:
            time.sleep(0.2)
            continue
        try:
            call_command("migrate", interactive=False, verbosity=0)
        finally:
            locks.delete_one({"_id": "migrate"})


def _unapplied() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
