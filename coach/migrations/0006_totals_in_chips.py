from typing import Any

from django.db import migrations

from common.mongo import collection

STANDARDS = ("basic", "hilo", "perfect")


def keep_chips(apps: Any, editor: Any) -> None:
    figures = {name: f"$figures.{name} in chips" for name in STANDARDS}
    collection("coach_totals", editor.connection.alias).update_many(
        {"figures.basic in chips": {"$exists": True}},
        [{"$set": {"figures": {"$mergeObjects": [figures, {"version": "$figures.version"}]}}}],
    )


def name_chips(apps: Any, editor: Any) -> None:
    named = {f"figures.{name} in chips": f"$figures.{name}" for name in STANDARDS}
    collection("coach_totals", editor.connection.alias).update_many(
        {"figures.basic": {"$exists": True}}, [{"$set": named}]
    )


class Migration(migrations.Migration):
    """Totals were stored both in bets and in chips."""

    dependencies = [("coach", "0005_close_expired_guests")]

    operations = [migrations.RunPython(keep_chips, name_chips)]
