import os
from typing import Any

from django.core.management.commands import dumpdata

from blackjack_site.management import DERIVED_MODELS


class Command(dumpdata.Command):
    def handle(self, *labels: str, **options: Any) -> None:
        named = {label.lower() for label in labels}
        exclude = [*options["exclude"], *(m for m in DERIVED_MODELS if m not in named)]
        if not labels:
            # `migrate` makes these, with ids that differ from one database to the next.
            exclude += ["contenttypes", "auth.permission"]
            options["use_natural_foreign_keys"] = True
        # A dump holds password hashes, session keys and live shoes, so only its owner may read it.
        if options["output"] and os.path.isfile(options["output"]):
            os.chmod(options["output"], 0o600)
        usual = os.umask(0o077)
        try:
            super().handle(*labels, **options | {"exclude": exclude})
        finally:
            os.umask(usual)
