import bson.objectid
from django.db import migrations, models
from pymongo import IndexModel

import common.mongo


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Session",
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
                ("key", models.CharField(max_length=40, unique=True)),
                ("old_key", models.CharField(blank=True, max_length=40)),
                ("data", models.TextField(blank=True)),
                ("data_until", models.DateTimeField(null=True)),
                ("seats", common.mongo.NestedField(default=dict)),
                ("expire_date", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        common.mongo.create_indexes(
            "game_session",
            IndexModel("expire_date", expireAfterSeconds=0),
            IndexModel("old_key", sparse=True),
        ),
    ]
