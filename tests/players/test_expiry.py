"""A guest's expired session is cleaned up as a deleted account is."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from coach.models import Totals
from game.models import Session
from learn.models import Learner
from players import closing
from scores.models import Round
from tests.support.player import Player
from tests.support.student import Student


def sharing(player):
    """Gives the address of a public replay of theirs."""
    played = player.play_round()["round"]
    player.client.post(f"/review/{played}/share/", {"public": "on"})
    player.client.get("/review/")
    return f"/replay/{Round.objects.get(pk=played).share}/"


@pytest.fixture
def replays(db):
    """One of a guest's, and one of an account's."""
    guest = Player("classic")
    return guest, [sharing(guest), sharing(Player("classic").sign_up())]


def statuses(paths):
    return [Client().get(path).status_code for path in paths]


def test_it_leaves_only_its_rounds(replays):
    guest, paths = replays
    Student(guest.client).answer()
    closing.finish_all()
    assert (statuses(paths), Totals.objects.count()) == ([200, 200], 2)
    # The guest, and the account's login.
    Session.objects.filter(owner=None).update(expire_date=timezone.now() - timedelta(hours=1))
    closing.finish_all()
    assert (statuses(paths), Totals.objects.count()) == ([404, 200], 1)
    assert (Learner.objects.count(), Session.objects.count(), Round.objects.count()) == (0, 1, 2)


def test_mongodb_does_not_remove_it_first(db):
    indexes = Session.objects.collection.index_information().values()
    (index,) = (each for each in indexes if each["key"] == [("expire_date", 1)])
    assert "expireAfterSeconds" not in index


def test_an_upgrade_cleans_up_after_guests_who_expired_before_it(replays):
    guest, paths = replays
    call_command("migrate", "coach", "0004", verbosity=0)
    Session.objects.filter(key=guest.key).delete()
    call_command("migrate", verbosity=0)
    closing.finish_all()
    assert (statuses(paths), Totals.objects.count()) == ([404, 200], 1)
