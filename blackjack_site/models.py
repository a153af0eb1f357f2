from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from pymongo import ReturnDocument

from common.mongo import UNJOURNALED, MongoManager, aware


class CounterManager(MongoManager["Counter"]):
    def add(self, key: str, seconds: int, events: int = 1) -> tuple[int, datetime]:
        """Count events. Gives the count in the window that is open, and when that ends."""
        now = timezone.now()
        is_open = {"$gt": ["$ends", now]}
        change = {
            "count": {"$cond": [is_open, {"$add": ["$count", events]}, events]},
            "ends": {"$cond": [is_open, "$ends", now + timedelta(seconds=seconds)]},
        }
        counter = self.collection.with_options(write_concern=UNJOURNALED).find_one_and_update(
            {"_id": key}, [{"$set": change}], upsert=True, return_document=ReturnDocument.AFTER
        )
        assert counter
        return counter["count"], aware(counter["ends"])


class Counter(models.Model):
    """Events in a window of time. MongoDB removes it once the window has ended."""

    key = models.TextField(primary_key=True, db_column="_id")
    count = models.IntegerField()
    ends = models.DateTimeField()

    objects = CounterManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.key}: {self.count}"
