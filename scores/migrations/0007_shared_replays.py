from django.db import migrations, models
from pymongo import IndexModel

from common.mongo import NestedField, create_indexes

SHARED = {"share": {"$gt": ""}}


class Migration(migrations.Migration):
    dependencies = [("scores", "0006_own_record_index")]

    operations = [
        # Stored documents need no change: a missing field reads as empty.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField("round", "automatic", NestedField(default=list)),
                migrations.AddField("round", "share", models.CharField(blank=True, max_length=22)),
            ]
        ),
        create_indexes(
            "scores_round",
            IndexModel("share", unique=True, partialFilterExpression=SHARED),
            IndexModel(["player", "played_at", "_id", "share"], partialFilterExpression=SHARED),
        ),
    ]
