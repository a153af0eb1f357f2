from django.db import migrations, models

import common.mongo


class Migration(migrations.Migration):
    dependencies = [("coach", "0002_gradedround")]

    operations = [
        migrations.CreateModel(
            name="StoredChart",
            fields=[
                ("key", models.TextField(db_column="_id", primary_key=True, serialize=False)),
                ("begun", models.DateTimeField()),
                ("chart", common.mongo.NestedField(default=dict)),
            ],
            options={"default_permissions": ()},
        ),
    ]
