from django.db import migrations

import common.mongo


class Migration(migrations.Migration):
    dependencies = [("learn", "0002_countdown")]

    # Documents that lack a field read as empty, so there is nothing to change in them.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField("learner", name, common.mongo.NestedField(default=list))
                for name in ("paused", "other_results", "merged")
            ]
        )
    ]
