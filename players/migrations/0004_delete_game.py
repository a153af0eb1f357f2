from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("players", "0003_no_names_in_admin_log")]

    # It was a proxy, with no documents of its own.
    operations = [migrations.DeleteModel("Game")]
