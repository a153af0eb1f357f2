from typing import Any

from django.db import migrations
from pymongo import IndexModel

from common.mongo import collection, drop_indexes

GONE = ("old_key", "old_key_until", "data", "data_until")


def unset_fields(apps: Any, editor: Any) -> None:
    sessions = collection("game_session", editor.connection.alias)
    sessions.update_many({}, {"$unset": dict.fromkeys(GONE, "")})


class Migration(migrations.Migration):
    """The admin's login has a session of its own."""

    dependencies = [("game", "0005_accounts")]

    operations = [
        drop_indexes("game_session", IndexModel("old_key", sparse=True)),
        migrations.RunPython(unset_fields, migrations.RunPython.noop),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.RemoveField("session", name) for name in GONE]
        ),
    ]
