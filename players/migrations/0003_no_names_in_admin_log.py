from typing import Any

from django.db import migrations

from common.mongo import collection


def remove_names(apps: Any, editor: Any) -> None:
    alias = editor.connection.alias
    account = {"app_label": "players", "model": "account"}
    kinds = collection("django_content_type", alias).distinct("id", account)
    collection("django_admin_log", alias).update_many(
        {"content_type_id": {"$in": kinds}},
        [{"$set": {"object_repr": {"$concat": ["Player ", "$object_id"]}}}],
    )


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_recovery_stamp"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [migrations.RunPython(remove_names, migrations.RunPython.noop)]
