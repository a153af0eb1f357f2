from django.db import migrations

from common.mongo import NestedField


class Migration(migrations.Migration):
    dependencies = [("game", "0007_expiry_by_upkeep")]

    # A missing field reads as empty. Learn's next migration fills it in.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AddField("session", "game", NestedField(default=dict))]
        )
    ]
