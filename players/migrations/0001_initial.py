import bson.objectid
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from pymongo import IndexModel

import common.mongo


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("game", "0005_accounts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[],
            options={
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("game.session",),
        ),
        migrations.CreateModel(
            name="Account",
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
                ("name", models.CharField(max_length=30)),
                ("folded_name", models.CharField(max_length=150)),
                ("joined", models.DateTimeField(default=django.utils.timezone.now)),
                ("recovery", models.CharField(blank=True, max_length=64)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "ordering": ("-joined",),
                "default_permissions": ("view", "change", "delete"),
            },
        ),
        common.mongo.create_indexes(
            "players_account", IndexModel("folded_name"), IndexModel(["joined", "_id"])
        ),
        common.mongo.create_indexes(
            "game_session",
            IndexModel("owner", unique=True, partialFilterExpression={"owner": {"$gt": 0}}),
            IndexModel("login.user", sparse=True),
            IndexModel("closed", partialFilterExpression={"closed": True}),
        ),
    ]
