import bson
import django.utils.timezone
from django.db import migrations, models
from pymongo import IndexModel

from common.mongo import IdField, NestedField, create_indexes


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            "Day",
            [
                (
                    "date",
                    models.CharField(
                        db_column="_id", max_length=10, primary_key=True, serialize=False
                    ),
                ),
                ("cards", NestedField(default=list)),
                ("finished", models.IntegerField(default=0)),
                ("missed", NestedField(default=dict)),
                ("receipts", NestedField(default=list)),
            ],
            options={"default_permissions": ()},
        ),
        migrations.CreateModel(
            "Attempt",
            [
                (
                    "id",
                    IdField(
                        db_column="_id", default=bson.ObjectId, primary_key=True, serialize=False
                    ),
                ),
                ("player", IdField()),
                ("date", models.CharField(max_length=10)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("step", models.IntegerField(default=0)),
                ("hands", NestedField(default=list)),
                ("owed", models.IntegerField(default=0)),
            ],
            options={"default_permissions": ()},
        ),
        create_indexes(
            "daily_attempt",
            IndexModel([("player", 1), ("date", 1)], unique=True),
            IndexModel("owed", partialFilterExpression={"owed": {"$gt": 0}}),
        ),
    ]
