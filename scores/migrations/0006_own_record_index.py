from django.db import migrations
from pymongo import IndexModel

import common.mongo


class Migration(migrations.Migration):
    dependencies = [("scores", "0005_house_rules")]

    # A player's own record, which stands beside the tally.
    operations = [common.mongo.create_indexes("scores_round", IndexModel(["player", "winner"]))]
