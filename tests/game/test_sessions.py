from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import Session
from scores.models import Round
from tests.support.factories import StaffFactory

pytestmark = pytest.mark.django_db


def life():
    return Session.objects.get().expire_date - timezone.now()


def test_a_session_that_never_dealt_ends_within_a_day(casino):
    casino.do("new-shoe")
    casino.look()
    assert timedelta(hours=22) < life() < timedelta(hours=23, minutes=30)
    casino.do("deal")
    assert life() > timedelta(days=360)


def test_mongodb_itself_removes_expired_sessions():
    index = Session.objects.collection.index_information()["expire_date_1"]
    assert index["expireAfterSeconds"] == 0


def test_an_expired_session_is_not_used_while_it_waits_for_removal(classic):
    classic.do("deal")
    Session.objects.update(expire_date=timezone.now())
    assert classic.look()["step"] == 0


def test_a_made_up_key_is_not_adopted(client):
    client.cookies["sessionid"] = "a" * 32
    assert client.get("/").cookies["sessionid"].value != "a" * 32


def test_an_admin_login_ends_long_before_the_game(classic):
    state = classic.do("deal")
    classic.client.force_login(StaffFactory())
    assert Session.objects.get().data_until < timezone.now() + timedelta(days=1)
    Session.objects.update(data_until=timezone.now())
    assert classic.client.get("/admin/").status_code == 302
    assert classic.look() == state


def test_a_stored_round_does_not_hold_the_sessions_key(classic):
    classic.play_round()
    assert classic.key not in repr(Round.objects.collection.find_one())
