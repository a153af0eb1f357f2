from django.db import migrations, models

import common.mongo
import learn.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Learner",
            fields=[
                (
                    "player",
                    common.mongo.IdField(db_column="_id", primary_key=True, serialize=False),
                ),
                ("version", models.BigIntegerField(default=0)),
                (
                    "check_at",
                    models.DateTimeField(db_index=True, default=learn.models._after_a_visit),
                ),
                ("table", common.mongo.NestedField(default=dict)),
                ("lessons", common.mongo.NestedField(default=dict)),
                ("days", common.mongo.NestedField(default=list)),
                ("hands", models.IntegerField(default=0)),
                ("asked", models.BigIntegerField(default=0)),
                ("drills", common.mongo.NestedField(default=list)),
                ("repetition", common.mongo.NestedField(default=dict)),
                ("fed", common.mongo.NestedField(default=list)),
                ("exam", common.mongo.NestedField(default=dict)),
                ("result", common.mongo.NestedField(default=dict)),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
