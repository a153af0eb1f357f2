"""The backend's entry point, for `ENGINE = "blackjack_site.mongo"`."""

import functools
import threading
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from djongo import base, features
from pymongo import MongoClient
from pymongo.collection import Collection
from pymongo.database import Database
from pymongo.errors import ConfigurationError, InvalidName

from blackjack_site.mongo import errors, patches
from blackjack_site.mongo.cursor import Cursor
from blackjack_site.mongo.operations import Operations
from blackjack_site.mongo.shell import Shell, server_uri
from common.mongo import TYPES, Document

patches.install()

_connecting = threading.Lock()


@functools.cache
def _client(**params: Any) -> MongoClient[Any]:
    """A lone server gets `w=1` in place of `majority`.

    With `majority`, a lone MongoDB 8.0 can answer before the write is in its journal, even with
    `journal=true`: the fault drills lose acknowledged writes that way.
    """
    if params.get("w") == "majority":
        with MongoClient[Any](**params) as probe:
            hello = probe.admin.command("hello")
        if "setName" not in hello and hello.get("msg") != "isdbgrid":
            params["w"] = 1
    return MongoClient(**params, type_registry=TYPES)


class Features(features.DatabaseFeatures):  # type: ignore[misc]
    allows_group_by_select_index = False
    can_clone_databases = False
    supports_ignore_conflicts = False


class DatabaseWrapper(base.DatabaseWrapper):  # type: ignore[misc]
    client_class = Shell
    features_class = Features
    ops_class = Operations

    def get_new_connection(self, params: dict[str, Any]) -> Database[Any]:
        """All threads share one client, and so one pool of sockets, for the life of the process."""
        name, enforce_schema = params.pop("name"), params.pop("enforce_schema")
        with _connecting:
            params["host"] = server_uri(self.settings_dict)
            try:
                database = _client(**params)[name]
            except (ConfigurationError, InvalidName, ValueError) as error:
                if errors.is_failed_lookup(error):
                    raise  # An outage, which may pass.
                # The driver's message can quote a part of the password.
                raise ImproperlyConfigured(
                    "MONGODB_URI can't be used. Check its host, port, database name and options, "
                    "and percent-encode any @ : / ? or % in the password."
                ) from None
        self.client_connection = database.client
        self.djongo_connection = base.DjongoClient(database, enforce_schema)
        self._collection = functools.cache(database.get_collection)
        return database

    def collection(self, name: str) -> Collection[Document]:
        """For `common.mongo.collection`."""
        if self.connection is None:
            self.ensure_connection()
        return self._collection(name)

    def create_cursor(self, name: str | None = None) -> Cursor:
        return Cursor(self.client_connection, self.connection, self.djongo_connection)

    def _close(self) -> None:
        """Other threads are using the client."""

    def _rollback(self) -> None:
        """There are no transactions. djongo raises here, which would hide the first error."""
