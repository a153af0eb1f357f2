from django.contrib.auth.management.commands import createsuperuser

from blackjack_site import startup


class Command(createsuperuser.Command):
    def check_migrations(self) -> None:
        """Apply them. MongoDB would take a user before there is a sequence to give it an id."""
        startup.migrate()
