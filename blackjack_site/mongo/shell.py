"""`manage.py dbshell`."""

import re
import shutil
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from django.core.management import CommandError
from django.db.backends.base.client import BaseDatabaseClient

from blackjack_site.embedded import lease

_URI = re.compile(
    r"(?P<scheme>[^/]+//)(?:(?P<user>[^:@/]*)[^@/]*@)?(?P<hosts>[^/?]*)/?(?P<name>[^?]*)\??(?P<options>.*)"
)
_SECRET_OPTION = re.compile(r"(?i)\w*(password|properties)=")


class Shell(BaseDatabaseClient):
    executable_name = "mongosh"

    @classmethod
    def settings_to_cmd_args_env(cls, settings_dict: Any, parameters: Iterable[str]) -> Any:
        own = settings_dict["CLIENT"]["host"]
        server = own or lease.take(settings_dict["EMBEDDED_DIR"])
        uri = _without_secrets(server, settings_dict["NAME"])
        if not shutil.which(cls.executable_name):
            when = "Connect" if own else "While the site is running, connect"
            raise CommandError(f"mongosh is not installed. {when} a client to {uri}")
        return [cls.executable_name, uri, *parameters], None


def _without_secrets(uri: str, database: str) -> str:
    """Other users can read a command's arguments. mongosh asks for the password itself."""
    parts = _URI.fullmatch(uri)
    assert parts  # The settings have checked it.
    options = [o for o in parts["options"].split("&") if o and not _SECRET_OPTION.match(o)]
    if parts["user"] and not parts["name"] and "authsource=" not in parts["options"].lower():
        options.append("authSource=admin")  # Naming the database would change the default.
    user = f"{parts['user']}@" if parts["user"] else ""
    address = f"{parts['scheme']}{user}{parts['hosts']}/{quote(database)}"
    return f"{address}?{'&'.join(options)}" if options else address
