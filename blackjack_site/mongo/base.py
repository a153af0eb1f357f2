"""The backend's entry point, for `ENGINE = "blackjack_site.mongo"`."""

import functools
import threading
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db.models.sql.compiler import PositionRef
from djongo import base, features
from djongo.sql2mongo import query
from pymongo import MongoClient
from pymongo.collection import Collection
from pymongo.database import Database
from pymongo.errors import ConfigurationError, InvalidName

from blackjack_site.embedded import lease
from blackjack_site.mongo import parsing
from blackjack_site.mongo.cursor import Cursor
from blackjack_site.mongo.operations import Operations

parsing.install()
# djongo prints a notice for each SQL constraint that MongoDB has no use for, such as NOT NULL.
query.print_warn = lambda *args, **kwargs: None
# Django writes `ORDER BY 1`, and djongo needs the column's name.
PositionRef.as_djongo = lambda self, compiler, _: compiler.compile(self.source)  # type: ignore[attr-defined]


class UpdateQuery(query.UpdateQuery):  # type: ignore[misc]
    def execute(self) -> None:
        """djongo forgets the filter when there is no WHERE."""
        self.kwargs.setdefault("filter", {})
        super().execute()


class SelectQuery(query.SelectQuery):  # type: ignore[misc]
    def _get_cursor(self) -> Any:
        """By default a batch is 16 MB, which takes ten times that once it is decoded."""
        return super()._get_cursor().batch_size(500)


query.SelectQuery, query.UpdateQuery = SelectQuery, UpdateQuery

_client: Callable[..., MongoClient[Any]] = functools.cache(MongoClient)
_connecting = threading.Lock()


class Features(features.DatabaseFeatures):  # type: ignore[misc]
    allows_group_by_select_index = False
    can_clone_databases = False
    supports_ignore_conflicts = False


class DatabaseWrapper(base.DatabaseWrapper):  # type: ignore[misc]
    features_class = Features
    ops_class = Operations

    def get_new_connection(self, params: dict[str, Any]) -> Database[Any]:
        """All threads share one client, and so one pool of sockets, for the life of the process."""
        name, enforce_schema = params.pop("name"), params.pop("enforce_schema")
        with _connecting:
            params["host"] = params["host"] or lease.take(self.settings_dict["EMBEDDED_DIR"])
            try:
                database = _client(**params)[name]
            except (ConfigurationError, InvalidName, ValueError):
                # The driver's message can quote a part of the password.
                raise ImproperlyConfigured(
                    "MONGODB_URI can't be used. Check its host, port, database name and options, "
                    "and percent-encode any @ : / ? or % in the password."
                ) from None
        self.client_connection = database.client
        self.djongo_connection = base.DjongoClient(database, enforce_schema)
        self._collection = functools.cache(database.get_collection)
        return database

    def collection(self, name: str) -> Collection[Any]:
        """For calls straight to the driver."""
        if self.connection is None:
            self.ensure_connection()
        return self._collection(name)

    def create_cursor(self, name: str | None = None) -> Cursor:
        return Cursor(self.client_connection, self.connection, self.djongo_connection)

    def _close(self) -> None:
        """Other threads are using the client."""

    def _rollback(self) -> None:
        """There are no transactions. djongo raises here, which would hide the first error."""
