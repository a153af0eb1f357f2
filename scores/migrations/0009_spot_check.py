from django.db import migrations

from common.mongo import NestedField


class Migration(migrations.Migration):
    dependencies = [("scores", "0008_checkpoint")]

    # Stored documents need no change: a missing field reads as empty.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AddField("round", "spot_check", NestedField(default=dict))]
        )
    ]
