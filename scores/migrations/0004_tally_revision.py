from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scores", "0003_selection")]

    operations = [
        # The stored document needs no change: a missing field reads as None.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField("tally", "revision", models.BigIntegerField(null=True))
            ]
        ),
    ]
