import os
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
from django.db import connection
from django.test import TransactionTestCase
from django.utils import timezone
from hypothesis import settings as hypothesis_settings

from blackjack_site import outages, static_files
from common import limits
from common.mongo import UNJOURNALED
from game import deck_api
from tests.support import interleaving  # noqa: F401
from tests.support.deck_server import DeckServer
from tests.support.player import Player

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150
)
hypothesis_settings.load_profile("seeded")


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("BLACKJACK_NO_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def _static_files():
    static_files.collect()


@pytest.fixture(scope="session", autouse=True)
def _quick_flush():
    """Django's own flush after each test also remakes every permission, which is slow."""

    def empty_collections(_):
        kept = {"auth_permission", "django_content_type"}
        for name in set(connection.introspection.django_table_names()) - kept:
            connection.collection(name).with_options(write_concern=UNJOURNALED).delete_many({})

    with mock.patch.object(TransactionTestCase, "_fixture_teardown", empty_collections):
        yield


@pytest.fixture(autouse=True)
def _reset_circuit_breakers(monkeypatch):
    """A failure or a used-up limit in one test must not affect the next."""
    monkeypatch.setattr(deck_api, "_paused_until", 0.0)
    monkeypatch.setattr(outages, "_paused_until", 0.0)
    limits._allowance.cache_clear()


@pytest.fixture
def data_dir(tmp_path, settings):
    """A data folder for a site of its own, with the static files collected already."""
    (tmp_path / "static").symlink_to(settings.STATIC_ROOT)
    return tmp_path


@pytest.fixture(scope="session")
def deck_server():
    server = DeckServer()
    yield server
    server.close()


@pytest.fixture
def deck(deck_server, settings):
    """Take shuffles from the stand-in API. Set `deck.top` to choose the first cards."""
    deck_server.reset()
    settings.DECK_SOURCE, settings.DECK_API_URL = "api", deck_server.url
    return deck_server


@pytest.fixture
def classic(db):
    return Player("classic")


@pytest.fixture
def casino(db):
    return Player("casino")


class Clock:
    def __init__(self):
        self.now = datetime(2031, 3, 3, 12, tzinfo=UTC)

    def wait(self, **time):
        self.now += timedelta(**time)


@pytest.fixture
def clock(monkeypatch):
    """Noon in London. Ask for it before `student`."""
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock
