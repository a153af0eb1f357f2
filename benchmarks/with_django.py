"""Import this first, in a program that uses the site's models."""

import os

import django

# As in the site's workers. NumPy reads this when it is imported.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["DJANGO_SETTINGS_MODULE"] = "blackjack_site.test_settings"
django.setup()
