from django.db import migrations, models
from pymongo import IndexModel

import common.mongo


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Counter",
            fields=[
                ("key", models.TextField(db_column="_id", primary_key=True, serialize=False)),
                ("count", models.IntegerField()),
                ("ends", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        common.mongo.create_indexes(
            "blackjack_site_counter", IndexModel("ends", expireAfterSeconds=0)
        ),
    ]
