"""Fields and a manager for models that are MongoDB documents."""

from collections.abc import Callable
from typing import Any, TypeVar

from bson import ObjectId
from django.core.exceptions import ValidationError
from django.db import connections, migrations, models
from djongo.models import GenericObjectIdField, JSONField
from pymongo import IndexModel, WriteConcern
from pymongo.collection import Collection

Document = dict[str, Any]
M = TypeVar("M", bound=models.Model)

# For writes that a crash may lose without harm.
UNJOURNALED = WriteConcern(w=1, j=False)


class MongoManager(models.Manager[M]):
    """A manager that can also call the driver: for conditional writes, aggregates and hot paths."""

    @property
    def collection(self) -> Collection[Document]:
        connection: Any = connections[self.db]
        collection: Collection[Document] = connection.collection(self.model._meta.db_table)
        return collection


class IdField(GenericObjectIdField):  # type: ignore[misc]
    """An ObjectId. A malformed one is invalid input, where djongo's would crash."""

    def to_python(self, value: Any) -> ObjectId | None:
        if value is not None and not ObjectId.is_valid(value):
            raise ValidationError("That is not an id.")
        return None if value is None else ObjectId(value)

    get_prep_value = to_python


class NestedField(JSONField):  # type: ignore[misc]
    """A list or a dict, stored as an array or a subdocument, and dumped as itself."""

    def value_to_string(self, obj: models.Model) -> Any:
        return self.value_from_object(obj)


def create_indexes(table: str, *indexes: IndexModel) -> migrations.RunPython:
    """A migration step. djongo's SQL can't ask for partial or expiring indexes."""

    def step(change: Callable[[Collection[Document]], object]) -> Callable[..., None]:
        def run(apps: Any, editor: Any) -> None:
            change(editor.connection.collection(table))

        return run

    return migrations.RunPython(
        step(lambda collection: collection.create_indexes(list(indexes))),
        step(lambda collection: [collection.drop_index(i.document["name"]) for i in indexes]),
    )
