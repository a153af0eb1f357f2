import secrets
from datetime import UTC, datetime
from functools import partial
from typing import Any

from django.db import migrations

from common.mongo import collection


def restore_as_expired(apps: Any, editor: Any) -> None:
    """An empty, expired session for each guest who left something, so that upkeep closes it."""
    named = partial(collection, using=editor.connection.alias)
    shared = named("scores_round").distinct("player", {"share": {"$gt": ""}})
    kept = (
        row["_id"]
        for n in ("coach_totals", "scores_checkpoint")
        for row in named(n).find({}, ["_id"])
    )
    for player in {*shared, *kept} - {None}:
        expired = datetime(2000, 1, 1, tzinfo=UTC)
        empty = {"key": secrets.token_hex(16), "seats": {}, "expire_date": expired}
        named("game_session").update_one({"_id": player}, {"$setOnInsert": empty}, upsert=True)


class Migration(migrations.Migration):
    dependencies = [
        ("coach", "0004_filter_indexes"),
        ("game", "0007_expiry_by_upkeep"),
        ("scores", "0008_checkpoint"),
    ]

    operations = [migrations.RunPython(restore_as_expired, migrations.RunPython.noop)]
