from django.db import migrations, models

from common.mongo import IdField, NestedField


class Migration(migrations.Migration):
    dependencies = [("game", "0004_custom_owed_index")]

    operations = [
        # Stored documents need no change: a missing field reads as empty.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField("session", "login", NestedField(default=dict)),
                migrations.AddField("session", "owner", models.IntegerField(null=True)),
                migrations.AddField("session", "preferences", NestedField(default=dict)),
                migrations.AddField("session", "closed", models.BooleanField(null=True)),
                migrations.AddField("session", "heir", IdField(null=True)),
            ]
        ),
    ]
