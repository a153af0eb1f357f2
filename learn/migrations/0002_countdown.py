from django.db import migrations

import common.mongo


class Migration(migrations.Migration):
    dependencies = [("learn", "0001_initial")]

    # Documents that lack the field read as empty, so there is nothing to change in them.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField("learner", "countdown", common.mongo.NestedField(default=dict))
            ]
        )
    ]
