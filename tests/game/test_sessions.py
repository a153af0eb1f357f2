from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session as AdminSession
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
    assert AdminSession.objects.get().expire_date < timezone.now() + timedelta(days=1)
    assert classic.client.get("/admin/").status_code == 200
    AdminSession.objects.update(expire_date=timezone.now())
    assert classic.client.get("/admin/").status_code == 302
    assert classic.look() == state


def test_a_stored_round_does_not_hold_the_sessions_key(classic):
    classic.play_round()
    assert classic.key not in repr(Round.objects.collection.find_one())


@pytest.mark.parametrize("theirs", ["x" * 32, ".eJyrVqoFAAF1APk:1tQ", ""])
def test_another_django_site_on_this_host_takes_nothing_away(casino, theirs):
    state, key = casino.play_round(), casino.key
    casino.client.cookies["sessionid"] = theirs
    assert state["round"] in casino.client.get("/review/").text
    assert casino.do("deal")["step"] == state["step"] + 1
    casino.look()
    assert casino.key == key


def test_the_second_cookie_is_as_private_and_lasts_as_long(client):
    cookies = client.get("/").cookies
    (spare,) = (cookie for name, cookie in cookies.items() if name.startswith("blackjack_"))
    assert (spare.value, dict(spare)) == (cookies["sessionid"].value, dict(cookies["sessionid"]))


def test_sessionid_alone_is_enough_and_comes_first(classic, casino):
    state = classic.do("deal")
    casino.client.cookies["sessionid"] = classic.key
    assert casino.other_tab("classic").state == state
