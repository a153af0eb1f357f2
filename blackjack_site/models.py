from django.db import models

from common.mongo import MongoManager


class Counter(models.Model):
    """A rate limit's count: see common/limits.py. MongoDB removes it once its window has ended."""

    key = models.TextField(primary_key=True, db_column="_id")
    count = models.IntegerField()
    ends = models.DateTimeField()

    objects = MongoManager["Counter"]()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.key}: {self.count}"
