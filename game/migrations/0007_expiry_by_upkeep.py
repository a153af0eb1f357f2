from django.db import migrations
from pymongo import IndexModel

from common.mongo import create_indexes, drop_indexes


class Migration(migrations.Migration):
    """MongoDB would remove an expired session before anything could clean up after it."""

    dependencies = [("game", "0006_no_admin_login")]

    operations = [
        drop_indexes("game_session", IndexModel("expire_date", expireAfterSeconds=0)),
        create_indexes("game_session", IndexModel("expire_date", name="expiry")),
    ]
