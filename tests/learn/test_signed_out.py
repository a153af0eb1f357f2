"""A device that is signed out while it is learning."""

import pytest

from tests.support.player import FETCH, Player
from tests.support.student import Student

pytestmark = pytest.mark.django_db
TOLD = "You were signed out"
FROM_AN_ACCOUNTS_PAGE = FETCH | {"X-Signed-In": "yes"}


@pytest.fixture(params=["password", "delete"])
def ousted(request, casino):
    student = Student(casino.sign_up().client)
    student.answer()
    Player("casino").sign_in().account(request.param, new_password="never split tens")
    return student


def assert_led_to_sign_in(client, response):
    assert response.status_code == 303
    assert response.url.startswith("/account/login/")
    assert TOLD in client.get(response.url).text


@pytest.mark.parametrize("headers", [{}, FETCH])
def test_an_answer_leads_to_signing_in(ousted, headers):
    assert_led_to_sign_in(ousted.client, ousted.post("hit", headers))


@pytest.mark.parametrize("page", ["", "drill/", "test/", "lesson/cards/", "count/tags/"])
def test_so_does_any_page_but_only_once(ousted, page):
    assert_led_to_sign_in(ousted.client, ousted.client.get(f"/learn/{page}"))
    assert ousted.client.get(f"/learn/{page}").status_code == 200


def test_a_visit_to_a_table_does_not_use_the_notice_up(ousted):
    ousted.client.get("/")
    assert_led_to_sign_in(ousted.client, ousted.client.get("/learn/"))


def test_a_program_is_told_why_its_answer_is_refused(ousted):
    refused = ousted.post("hit")
    assert refused.status_code == 409
    assert TOLD in refused.json()["error"]
    assert ousted.look()["step"] == 0


def test_a_page_that_was_signed_out_in_another_tab_is_told_and_the_new_guest_stays(casino):
    student = Student(casino.sign_up().client)
    assert student.post("hit", FROM_AN_ACCOUNTS_PAGE).status_code == 200
    casino.account("logout")
    state = casino.do("deal")
    assert_led_to_sign_in(student.client, student.post("hit", FROM_AN_ACCOUNTS_PAGE))
    assert casino.look() == state


def test_one_who_signed_out_or_whose_guest_session_expired_is_not_told(clock, casino):
    clock.wait(days=2)
    assert casino.client.get("/learn/").status_code == 200
    casino.sign_up().account("logout")
    assert casino.client.get("/learn/").status_code == 200
    assert TOLD not in casino.client.get("/account/login/").text
