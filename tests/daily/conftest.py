from random import Random

import pytest

from daily import services
from tests.support.regular import Regular


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(services, "_rng", Random(23))


@pytest.fixture
def ada(db, clock):
    return Regular()
