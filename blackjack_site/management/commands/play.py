import os
import secrets
import socket
import threading
import time
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError
from django.db import IntegrityError
from django.http.request import validate_host

from blackjack_site import lan, server, startup, static_files


class Command(BaseCommand):
    help = "Start the database, apply migrations, serve the game, and open it in a browser."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument(
            "--workers",
            type=int,
            default=min(os.cpu_count() or 1, 4),
            help="web server processes; default: one for each core, up to 4",
        )
        parser.add_argument("--lan", action="store_true", help="serve the home network too")
        parser.add_argument("--no-browser", action="store_true", help="don't open a browser")

    def handle(self, *_: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 1 <= port <= 65535:
            raise CommandError("--port must be from 1 to 65535.")
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        self.lan = startup.open_lan(host) if options["lan"] else ""
        if not self.lan:
            startup.check_exposure(host)
        host = "0.0.0.0" if self.lan else host
        address = server.claim_address(host, port)
        which = "a new, empty database" if startup.is_new_database() else "the database"
        self.stdout.write(f"Opened {which}: {startup.which_database()}")
        self.stdout.flush()
        startup.migrate()
        static_files.collect()
        if not settings.MONGODB_URI:
            self.create_first_admin()
        reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        announcement = (reachable, port, not options["no_browser"])
        threading.Thread(target=self.announce, args=announcement, daemon=True).start()
        server.serve(address, port, workers)

    def create_first_admin(self) -> None:
        if User.objects.filter(is_superuser=True).exists():
            return
        password = secrets.token_urlsafe(12)
        try:
            User.objects.create_superuser("admin", password=password)
        except IntegrityError:  # The name is taken, perhaps by a `play` that started with this one.
            return
        if self.stdout.isatty():
            told = f"password: {password} (shown only this once)"
        else:  # The output is a log, which others may read.
            file = settings.DATA_DIR / "admin-password"
            file.unlink(missing_ok=True)
            file.touch(mode=0o600)
            file.write_text(f"{password}\n")
            told = f"The password is in {file}. Delete that file once you have read it."
        program = "blackjack" if settings.INSTALLED else "python3 run.py"
        self.stdout.write(
            f"Created an account for /admin/.\n  username: admin\n  {told}\n"
            f"To reset the password: {program} changepassword admin"
        )
        self.stdout.flush()

    def announce(self, address: str, port: int, open_browser: bool) -> None:
        while True:
            try:
                socket.create_connection((address, port)).close()
                break
            except OSError:
                time.sleep(0.05)
        host = f"[{address}]" if ":" in address else address
        if not validate_host(host, settings.ALLOWED_HOSTS):
            host = settings.ALLOWED_HOSTS[0].lstrip(".")
        if settings.PROXY_COUNT:
            self.stdout.write(f"Listening for the proxy on {address}, port {port}.")
            self.stdout.flush()
            return
        url = f"http://{host}:{port}/"
        self.stdout.write(f"The table is open at {url} (Ctrl+C stops it).")
        if self.lan:
            friends = f"http://{self.lan}:{port}/"
            self.stdout.write(f"Friends on this network can open {friends}")
            if self.stdout.encoding.lower().startswith("utf"):
                self.stdout.write(lan.qr_code(friends))
        self.stdout.flush()
        if open_browser:
            webbrowser.open(url)
