from django.db import migrations, models
from pymongo import IndexModel

import common.mongo


class Migration(migrations.Migration):
    dependencies = [
        ("scores", "0007_shared_replays"),
    ]

    operations = [
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "player",
                    common.mongo.IdField(db_column="_id", primary_key=True, serialize=False),
                ),
                ("version", models.BigIntegerField(default=0)),
                ("revision", models.BigIntegerField(null=True)),
                ("until", models.DateTimeField(null=True)),
                ("wins", common.mongo.NestedField(default=dict)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        common.mongo.create_indexes("scores_round", IndexModel(["player", "played_at", "winner"])),
        common.mongo.drop_indexes("scores_round", IndexModel(["player", "winner"])),
    ]
