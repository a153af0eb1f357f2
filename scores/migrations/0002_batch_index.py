from django.db import migrations
from pymongo import IndexModel

import common.mongo


class Migration(migrations.Migration):
    dependencies = [("scores", "0001_initial")]

    operations = [
        common.mongo.create_indexes(
            "scores_round",
            # The rounds that the tally has yet to fold. It mustn't hold `batch`: a round that is
            # claimed during a count would move in the index, and be counted twice.
            IndexModel(["counted", "table", "winner"]),
            # The rounds that a fold has claimed, so that it needn't read a whole backlog.
            IndexModel("batch", partialFilterExpression={"counted": None, "batch": {"$gte": 0}}),
        ),
        common.mongo.drop_indexes("scores_round", IndexModel("counted")),
    ]
