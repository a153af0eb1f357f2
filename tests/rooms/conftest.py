import pytest

from tests.support.friend import Friend


@pytest.fixture
def ada(db):
    """The host of a room with no clock."""
    return Friend.host()


@pytest.fixture
def bo(ada):
    return ada.invite("Bo")
