from django.db import migrations, models
from pymongo import IndexModel

import common.mongo


class Migration(migrations.Migration):
    initial = True

    dependencies = [("scores", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Totals",
            fields=[
                (
                    "player",
                    common.mongo.IdField(db_column="_id", primary_key=True, serialize=False),
                ),
                ("generation", models.BigIntegerField(default=0)),
                ("version", models.BigIntegerField(default=0)),
                ("revision", models.BigIntegerField(default=0)),
                ("rounds", models.BigIntegerField(default=0)),
                ("figures", common.mongo.NestedField(default=dict)),
                ("unmarked", common.mongo.NestedField(default=list)),
            ],
            options={"default_permissions": ()},
        ),
        # A player's rounds that are not in their totals yet.
        common.mongo.create_indexes(
            "scores_round", IndexModel(["player", ("summed", -1), "played_at", "_id"])
        ),
    ]
