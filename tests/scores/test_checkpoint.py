"""A player's own record, which a long history mustn't make wrong."""

from collections import Counter
from datetime import timedelta

import pytest
from bson import ObjectId
from django.utils import timezone

from scores.models import Checkpoint, Round, checkpoint
from tests.support.factories import RoundFactory

pytestmark = pytest.mark.django_db
ADA, GUEST = ObjectId(), ObjectId()


@pytest.fixture(autouse=True)
def _short(monkeypatch):
    monkeypatch.setattr(checkpoint, "_EVERY", 3)


def add(player, count, winner, **ago):
    return RoundFactory.create_batch(
        count, player=player, winner=winner, played_at=timezone.now() - timedelta(**ago)
    )


def assert_exact():
    for _ in range(2):
        wins = Checkpoint.objects.wins([ADA, GUEST])
        for player in (ADA, GUEST):
            assert wins[player] == Counter(each.winner for each in Round.objects.played_by(player))


def test_it_follows_play_deletes_and_merges(monkeypatch):
    first, *_ = add(ADA, 4, "player", days=2)
    add(ADA, 3, "dealer", minutes=5)
    add(GUEST, 2, "tie", days=3)
    assert_exact()
    assert Checkpoint.objects.get().wins == {"player": 4}
    add(ADA, 2, "tie", minutes=2)
    monkeypatch.setattr(checkpoint, "_BEHIND", timedelta(minutes=3))
    assert_exact()
    assert Checkpoint.objects.get().wins == {"player": 4, "dealer": 3}
    first.delete()
    assert_exact()
    Round.objects.hand_over(GUEST, ADA, 10)
    assert_exact()


def test_a_count_that_a_merge_overtakes_is_not_kept(monkeypatch):
    add(ADA, 4, "player", days=2)
    add(GUEST, 2, "tie", days=3)
    count = checkpoint._count

    def overtaken(*args):
        wins = count(*args)
        Round.objects.hand_over(GUEST, ADA, 10)
        return wins

    with monkeypatch.context() as racing:
        racing.setattr(checkpoint, "_count", overtaken)
        Checkpoint.objects.wins([ADA])
    assert_exact()
