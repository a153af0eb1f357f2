from bson import ObjectId
from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from common.mongo import IdField, MongoManager


class AccountManager(MongoManager["Account"]):
    def read(self, player: ObjectId) -> "Account | None":
        found = self.collection.find_one(player)
        return self.from_document(found) if found else None

    def use_code(self, account: "Account", stamp: str) -> bool:
        """Ties its recovery code to a password. False if the code has gone, or had another."""
        usable = {"_id": account.pk, "recovery": account.recovery}
        usable |= {"recovery_stamp": {"$in": [None, stamp]}}
        change = {"$set": {"recovery_stamp": stamp}}
        return bool(self.collection.update_one(usable, change).matched_count)

    def names(self, players: list[ObjectId]) -> dict[ObjectId, str]:
        found = self.collection.find({"_id": {"$in": players}}, ["name"])
        return {account["_id"]: account["name"] for account in found}


class Account(models.Model):
    """What a player has besides Django's `User`, which holds the password."""

    # That of the session with the account's seats, and so the `player` of its rounds.
    id = IdField(primary_key=True, db_column="_id", default=ObjectId, editable=False)
    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    # As the player wrote it, and as `names.fold` gives it, which is also the username.
    name = models.CharField(max_length=30)
    folded_name = models.CharField(max_length=150)
    joined = models.DateTimeField(default=timezone.now)
    # The recovery code's hash. Empty if there is none.
    recovery = models.CharField(max_length=64, blank=True)
    # Once the code has been used: the stamp of the one password that it may replace.
    recovery_stamp = models.CharField(max_length=64, null=True)  # noqa: DJ001

    objects = AccountManager()

    class Meta:
        verbose_name = "player"
        ordering = ("-joined",)
        default_permissions = ("view", "change", "delete")

    def __str__(self) -> str:
        return self.name
