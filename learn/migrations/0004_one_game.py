from typing import Any

from django.db import migrations

from common.mongo import NestedField
from learn.upgrade import make_one_game


def forward(apps: Any, editor: Any) -> None:
    make_one_game(editor.connection.alias)


class Migration(migrations.Migration):
    dependencies = [("learn", "0003_merging"), ("game", "0008_game")]

    operations = [
        migrations.RunPython(forward, migrations.RunPython.noop),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AddField("learner", "places", NestedField(default=dict))]
        ),
    ]
