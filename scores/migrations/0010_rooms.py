from django.db import migrations, models

from common.mongo import NestedField

PLACES = [(name, name.title()) for name in ("classic", "simple", "casino", "custom", "room")]


class Migration(migrations.Migration):
    dependencies = [("scores", "0009_spot_check")]

    # Stored documents need no change: a missing field reads as empty.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField("round", "room", NestedField(default=dict)),
                migrations.AlterField(
                    "round", "table", models.CharField(blank=True, choices=PLACES, max_length=16)
                ),
            ]
        )
    ]
