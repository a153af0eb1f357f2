from django.db import migrations, models

from common.mongo import NestedField


class Migration(migrations.Migration):
    dependencies = [("learn", "0004_one_game")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField("learner", "zone", models.TextField(default="")),
                migrations.AddField("learner", "credited", NestedField(default=list)),
                migrations.AddField("learner", "last_sitting", NestedField(default=dict)),
            ]
        )
    ]
