from django.db import migrations
from pymongo import IndexModel

import common.mongo


class Migration(migrations.Migration):
    dependencies = [("coach", "0003_storedchart")]

    # The review's filters.
    operations = [
        common.mongo.create_indexes(
            "scores_round",
            IndexModel(["player", "table", "played_at", "_id"]),
            IndexModel(
                ["player", "grade.mistaken", "played_at", "_id", "table"],
                partialFilterExpression={"grade.mistaken": {"$gt": ""}},
            ),
        )
    ]
