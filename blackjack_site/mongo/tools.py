"""Runs `mongodump` or `mongorestore` on the site's server."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from pymongo.uri_parser import parse_uri

from blackjack_site.mongo.shell import server_uri


def run(tool: str, *options: str) -> str:
    """Gives what it reported."""
    if not shutil.which(tool):
        raise CommandError(f"{tool} is not installed. It is one of the MongoDB Database Tools.")
    connection.ensure_connection()  # Its errors say what is wrong, and never quote a password.
    uri = server_uri(connection.settings_dict)
    parts = parse_uri(uri)
    if parts["password"] and not (parts["database"] or "authSource" in parts["options"]):
        options += ("--authenticationDatabase=admin",)  # The tools would use the one they copy.
    with tempfile.TemporaryDirectory() as private:
        config = Path(private, "config.yaml")
        config.write_text(json.dumps({"uri": uri}))
        command = [tool, f"--config={config}", "--gzip", *options]
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if result.returncode:
        raise CommandError(f"{tool} failed:\n{result.stderr.strip()}")
    return result.stderr
