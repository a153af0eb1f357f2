from django.db import migrations
from pymongo import IndexModel

import common.mongo

OWED = [f"seats.{table}.owed" for table in ("classic", "simple", "casino")]


class Migration(migrations.Migration):
    dependencies = [("game", "0001_initial")]

    operations = [
        common.mongo.create_indexes(
            "game_session",
            *(IndexModel(owed, partialFilterExpression={owed: {"$gt": ""}}) for owed in OWED),
        ),
    ]
