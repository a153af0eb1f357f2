import bson.objectid
from django.db import migrations, models
from pymongo import IndexModel

import common.mongo


class Migration(migrations.Migration):
    dependencies = [("scores", "0002_batch_index")]

    operations = [
        migrations.CreateModel(
            name="Selection",
            fields=[
                (
                    "id",
                    common.mongo.IdField(
                        db_column="_id",
                        default=bson.objectid.ObjectId,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("rounds", common.mongo.NestedField()),
                ("expires", models.DateTimeField()),
            ],
            options={"default_permissions": ()},
        ),
        common.mongo.create_indexes(
            "scores_selection", IndexModel("expires", expireAfterSeconds=0)
        ),
    ]
