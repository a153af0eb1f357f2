"""`manage.py dbshell`."""

import json
import re
import shutil
from collections.abc import Iterable
from typing import Any

from django.core.management import CommandError
from django.db.backends.base.client import BaseDatabaseClient

from blackjack_site.embedded import lease
from blackjack_site.embedded.folder import Folder


def server_uri(settings_dict: Any) -> str:
    """It holds the password. Keep it out of a command's arguments, which anyone can read."""
    return str(settings_dict["CLIENT"]["host"] or lease.take(settings_dict["EMBEDDED_DIR"]))


class Shell(BaseDatabaseClient):
    executable_name = "mongosh"

    @classmethod
    def settings_to_cmd_args_env(cls, settings_dict: Any, parameters: Iterable[str]) -> Any:
        uri, parameters = server_uri(settings_dict), list(parameters)
        if not shutil.which(cls.executable_name):
            raise CommandError(f"mongosh is not installed. {_other_clients(settings_dict)}")
        name = json.dumps(settings_dict["NAME"])
        connect = f"void (db = connect(process.env.MONGODB_URI).getSiblingDB({name}))"
        has_script = any(re.match(r"--eval|--file|-f$|.*\.js$", given) for given in parameters)
        options = ["--nodb", "--eval", connect, *([] if has_script else ["--shell"])]
        return [cls.executable_name, *options, *parameters], {"MONGODB_URI": uri}


def _other_clients(settings_dict: Any) -> str:
    if settings_dict["CLIENT"]["host"]:
        return "Connect another client to MONGODB_URI."
    folder = Folder(settings_dict["EMBEDDED_DIR"])
    return (
        f"While the site is running, another client can use the password in {folder.key_file} for "
        f"mongodb://__system@127.0.0.1:{folder.port}/{settings_dict['NAME']}?authSource=local"
    )
