from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [
        # Stored documents need no change: a missing field reads as None.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField(
                    "account", "recovery_stamp", models.CharField(max_length=64, null=True)
                )
            ]
        )
    ]
