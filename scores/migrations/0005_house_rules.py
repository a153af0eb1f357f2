from django.db import migrations, models

from common.mongo import ChipsField, NestedChipsField, NestedField

TABLES = [(table, table.title()) for table in ("classic", "simple", "casino", "custom")]


class Migration(migrations.Migration):
    dependencies = [("scores", "0004_tally_revision")]

    operations = [
        # The stored documents need no change: a missing list or dict reads as an empty one.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField("round", "rules", NestedField(default=dict)),
                migrations.AddField("round", "hinted", NestedField(default=list)),
                migrations.AlterField("round", "hands", NestedChipsField(default=list)),
                migrations.AlterField("round", "stake", NestedChipsField(default=dict)),
                migrations.AlterField("round", "net", ChipsField(blank=True, null=True)),
                migrations.AlterField(
                    "round", "table", models.CharField(blank=True, choices=TABLES, max_length=16)
                ),
            ]
        ),
    ]
