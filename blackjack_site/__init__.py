"""The Django project: settings, URLs, commands, and what it takes to run on MongoDB."""
