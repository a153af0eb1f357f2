"""The rounds that a confirmation page asked about. So many ids wouldn't fit in its form."""

from datetime import timedelta

from bson import ObjectId
from django.db import models
from django.utils import timezone

from common.mongo import IdField, MongoManager, NestedField

_LIFE = timedelta(days=1)


class SelectionManager(MongoManager["Selection"]):
    def remember(self, rounds: list[ObjectId]) -> str:
        selection = {"rounds": rounds, "expires": timezone.now() + _LIFE}
        return str(self.collection.insert_one(selection).inserted_id)

    def recall(self, token: str) -> list[ObjectId] | None:
        found = self.collection.find_one(ObjectId(token)) if ObjectId.is_valid(token) else None
        return found["rounds"] if found else None


class Selection(models.Model):
    id = IdField(primary_key=True, db_column="_id", default=ObjectId)
    rounds = NestedField()
    # MongoDB removes it then.
    expires = models.DateTimeField()

    objects = SelectionManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{len(self.rounds)} rounds"
