import bson.objectid
import django.utils.timezone
from django.db import migrations, models
from pymongo import IndexModel

import common.mongo


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    common.mongo.IdField(
                        db_column="_id",
                        default=bson.objectid.ObjectId,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "played_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[("played", "Played here"), ("reported", "Reported")],
                        default="played",
                        max_length=8,
                    ),
                ),
                (
                    "table",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("classic", "Classic"),
                            ("simple", "Simple"),
                            ("casino", "Casino"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "winner",
                    models.CharField(
                        choices=[("dealer", "Dealer"), ("player", "Player"), ("tie", "Tie")],
                        max_length=6,
                    ),
                ),
                ("hand", common.mongo.NestedField(default=list, verbose_name="winning hand")),
                ("cards", common.mongo.NestedField(default=list)),
                ("dealer", common.mongo.NestedField(default=dict)),
                ("hands", common.mongo.NestedField(default=list)),
                ("actions", common.mongo.NestedField(default=list)),
                ("stake", common.mongo.NestedField(default=dict)),
                ("net", models.FloatField(blank=True, null=True)),
                ("deck", models.CharField(blank=True, max_length=5)),
                ("shuffle", common.mongo.NestedField(default=dict)),
                ("gone", common.mongo.NestedField(default=list)),
                ("player", common.mongo.IdField(blank=True, null=True)),
                ("report_id", models.CharField(blank=True, max_length=64)),
                ("grade", common.mongo.NestedField(default=dict)),
            ],
            options={
                "ordering": ("-played_at", "-id"),
                "base_manager_name": "objects",
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.TextField(db_column="_id", primary_key=True, serialize=False)),
                ("epoch", models.BigIntegerField()),
                ("folded", models.BigIntegerField()),
                ("doomed", common.mongo.NestedField()),
                ("wins", common.mongo.NestedField()),
                ("days", common.mongo.NestedField()),
                ("busy_until", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        common.mongo.create_indexes(
            "scores_round",
            # Newest first: all rounds, each filter of the admin, its search, and a player's review.
            IndexModel(["played_at", "_id"]),
            *(
                IndexModel([field, "played_at", "_id"])
                for field in ("winner", "table", "source", "cards", "player")
            ),
            # The rounds that the tally has yet to fold.
            IndexModel("counted"),
            IndexModel(
                "report_id", unique=True, partialFilterExpression={"report_id": {"$gt": ""}}
            ),
            # The rounds of shoes that are still live.
            IndexModel(
                "shuffle.commitment",
                partialFilterExpression={"shuffle.server_seed": {"$type": "null"}},
            ),
        ),
    ]
