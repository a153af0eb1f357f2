from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.utils import timezone

from learn import services
from tests.support.student import Student


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(services, "_rng", Random(21))


@pytest.fixture
def student(db):
    return Student()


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
