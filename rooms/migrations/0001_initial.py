from typing import Any

from django.db import migrations, models
from pymongo import IndexModel

from common.mongo import NestedField, collection, create_indexes


def create_wakeups(apps: Any, editor: Any) -> None:
    wakeups = collection("rooms_wakeup", editor.connection.alias)
    if wakeups.name not in wakeups.database.list_collection_names():
        wakeups.database.create_collection(wakeups.name, capped=True, size=65_536)
        wakeups.insert_one({"room": "", "version": 0})  # A cursor on an empty one dies at once.


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            "StoredRoom",
            [
                (
                    "code",
                    models.CharField(
                        db_column="_id", max_length=8, primary_key=True, serialize=False
                    ),
                ),
                ("version", models.BigIntegerField(default=0)),
                ("expires", models.DateTimeField()),
                ("state", NestedField(default=dict)),
                ("owed", NestedField(default=list)),
                ("players", NestedField(default=list)),
            ],
            options={
                "verbose_name": "room",
                "db_table": "rooms_room",
                "ordering": ("-expires",),
                "default_permissions": ("view", "change"),
            },
        ),
        create_indexes(
            "rooms_room",
            IndexModel("expires", expireAfterSeconds=0),
            IndexModel("owed", partialFilterExpression={"owed": {"$gt": ""}}),
            IndexModel("players"),
        ),
        migrations.RunPython(create_wakeups, migrations.RunPython.noop),
    ]
