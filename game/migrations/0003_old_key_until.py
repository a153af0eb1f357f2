from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0002_owed_indexes")]

    operations = [
        # Stored documents need no change: a missing field reads as None.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField("session", "old_key_until", models.DateTimeField(null=True))
            ]
        ),
    ]
