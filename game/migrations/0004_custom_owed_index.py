from django.db import migrations
from pymongo import IndexModel

import common.mongo

OWED = "seats.custom.owed"


class Migration(migrations.Migration):
    dependencies = [("game", "0003_old_key_until")]

    operations = [
        common.mongo.create_indexes(
            "game_session", IndexModel(OWED, partialFilterExpression={OWED: {"$gt": ""}})
        ),
    ]
