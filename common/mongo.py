"""Fields and a manager for models that are MongoDB documents."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from bson import Decimal128, ObjectId, json_util
from bson.codec_options import TypeDecoder, TypeRegistry
from django.core.exceptions import ValidationError
from django.db import DEFAULT_DB_ALIAS, NotSupportedError, connections, migrations, models
from pymongo import IndexModel, InsertOne, UpdateOne, WriteConcern
from pymongo.collection import Collection
from pymongo.errors import BulkWriteError, DuplicateKeyError, WriteConcernError, WriteError
from pymongo.results import BulkWriteResult

from common import lookups

if TYPE_CHECKING:  # djongo has no types.
    GenericObjectIdField = models.Field[Any, Any]
    JSONField = models.Field[Any, Any]
    FloatField = models.FloatField[float | None, float | None]
else:
    from django.db.models import FloatField
    from djongo.models import GenericObjectIdField, JSONField

Document = dict[str, Any]
M = TypeVar("M", bound=models.Model)

# For writes that a crash may lose without harm.
UNJOURNALED = WriteConcern(w=1, j=False)
DUPLICATE_KEY = 11000


class _Backend(Protocol):
    def collection(self, name: str) -> Collection[Document]: ...


def collection(name: str, using: str = DEFAULT_DB_ALIAS) -> Collection[Document]:
    """For direct calls to the driver."""
    return cast(_Backend, connections[using]).collection(name)


def aware(date: datetime) -> datetime:
    """A date from the driver, which returns UTC with no time zone."""
    return date.replace(tzinfo=UTC)


class MongoManager(models.Manager[M]):
    """A manager that can also call the driver: for conditional writes, aggregates and hot paths."""

    @property
    def collection(self) -> Collection[Document]:
        return collection(self.model._meta.db_table, self.db)

    def find_durable(self, which: Document, fields: Sequence[str] | None = None) -> Document | None:
        """Read a document, and wait until no crash or failover can undo what was read.

        A plain read, or a duplicate key, can come from a write that is not yet in the journal or
        on most members. An update waits for all earlier writes, even if it changes nothing.
        """
        return self.collection.find_one_and_update(which, {"$unset": {"_absent": ""}}, fields)

    def write_one(self, write: InsertOne[Document] | UpdateOne) -> BulkWriteResult:
        """As `insert_one` and its like, for a write whose DuplicateKeyError is caught.

        When the wait for other members fails too, they report only the duplicate, so the request
        would go on and wait again. A bulk write reports both.
        """
        try:
            return self.collection.bulk_write([write])
        except BulkWriteError as error:
            failed_waits = error.details["writeConcernErrors"]
            failure = (failed_waits or error.details["writeErrors"])[0]
            refusal = DuplicateKeyError if failure["code"] == DUPLICATE_KEY else WriteError
            kind = WriteConcernError if failed_waits else refusal
            raise kind(failure["errmsg"], failure["code"], failure) from None

    def swap(self, id_: ObjectId | str, version: int, fields: Document) -> bool:
        """Compare-and-swap: set `fields`, unless the document has moved on from `version`.

        One that isn't stored yet is at version 0.
        """
        change = {"$set": fields | {"version": version + 1}}
        try:
            done = self.write_one(UpdateOne({"_id": id_, "version": version}, change, not version))
        except DuplicateKeyError:
            return False
        return bool(done.matched_count or done.upserted_count)

    def from_document(self, document: Document) -> M:
        """Fields that the model doesn't know, such as a later version's, are ignored."""
        values = {
            field.attname: aware(value) if isinstance(value, datetime) else value
            for field in self.model._meta.concrete_fields
            if (value := document.get(str(field.column))) is not None
        }
        return self.model(**values)


class IdField(GenericObjectIdField):
    """An ObjectId. A malformed one is invalid input, where djongo's would crash."""

    def to_python(self, value: Any) -> ObjectId | None:
        if value is not None and not ObjectId.is_valid(value):
            raise ValidationError("That is not an id.")
        return None if value is None else ObjectId(value)

    def get_prep_value(self, value: Any) -> ObjectId | None:
        """In a query, Django expects a ValueError, as an integer field gives."""
        try:
            return self.to_python(value)
        except ValidationError:
            raise ValueError(f"Field {self.name!r} expected an id, not {value!r}.") from None


class NestedField(JSONField):
    """A list or a dict, stored as an array or a subdocument."""

    # With these three, Django's XML dumps treat it as a JSONField.
    encoder = None
    decoder = staticmethod(partial(json.JSONDecoder, object_hook=json_util.object_hook))

    def get_internal_type(self) -> str:
        return "JSONField"

    def value_to_string(self, obj: models.Model) -> Any:
        """For a dump: itself, with any ids and dates in MongoDB's Extended JSON."""
        return json.loads(json_util.dumps(self.value_from_object(obj)))

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):  # From XML, which decodes it next.
            return value
        return super().to_python(json_util.loads(json_util.dumps(value)))

    def from_db_value(self, value: Any, *_: Any) -> Any:
        """A document that is older than the field lacks it."""
        return self.get_default() if value is None else value

    def get_transform(self, lookup_name: str) -> Any:
        raise NotSupportedError(f"A list or dict has no `{lookup_name}` lookup. Try `contains`.")


for _lookup in (lookups.AnyOf, lookups.AtLeast, lookups.Contains):
    NestedField.register_lookup(_lookup)


def _exact(value: Any) -> Any:
    """A double can't hold 8.4, so such an amount is stored as a decimal."""
    if isinstance(value, dict):
        return {key: _exact(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_exact(part) for part in value]
    return Decimal128(repr(value)) if isinstance(value, float) and value % 0.5 else value


class ChipsField(FloatField):
    """Exact in MongoDB. In Python it is the float that prints as that amount."""

    def get_prep_value(self, value: Any) -> Any:
        return _exact(super().get_prep_value(value))


class NestedChipsField(NestedField):
    """Its floats are stored as a ChipsField's."""

    def get_prep_value(self, value: Any) -> Any:
        return _exact(super().get_prep_value(value))


class _DecimalAsFloat(TypeDecoder):
    bson_type = Decimal128

    def transform_bson(self, value: Decimal128) -> float:
        return float(value.to_decimal())


TYPES = TypeRegistry([_DecimalAsFloat()])


def create_indexes(table: str, *indexes: IndexModel) -> migrations.RunPython:
    """A migration step. djongo's SQL can't ask for partial or expiring indexes."""

    def create(apps: Any, editor: Any) -> None:
        collection(table, editor.connection.alias).create_indexes(list(indexes))

    def drop(apps: Any, editor: Any) -> None:
        indexed = collection(table, editor.connection.alias)
        # A migration that was cut short is run again from its start.
        for name in indexed.index_information().keys() & {i.document["name"] for i in indexes}:
            indexed.drop_index(name)

    return migrations.RunPython(create, drop)


def drop_indexes(table: str, *indexes: IndexModel) -> migrations.RunPython:
    """The reverse of `create_indexes`."""
    step = create_indexes(table, *indexes)
    assert step.reverse_code
    return migrations.RunPython(step.reverse_code, step.code)
