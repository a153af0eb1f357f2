"""The names that version 1.0 had here. New code uses `common.mongo`."""

from common.mongo import (
    UNJOURNALED,
    Document,
    IdField,
    M,
    MongoManager,
    NestedField,
    create_indexes,
)

__all__ = [
    "UNJOURNALED", "Document", "IdField", "M", "MongoManager", "NestedField", "create_indexes",
]  # fmt: skip
