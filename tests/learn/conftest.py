from random import Random

import pytest

from learn import services
from tests.support.student import Student


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(services, "_rng", Random(21))


@pytest.fixture
def student(db):
    return Student()
