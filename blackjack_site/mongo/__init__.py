"""A database backend: djongo, with fixes for Django 5.2, sqlparse 0.6 and pymongo 4."""
