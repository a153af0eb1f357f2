"""Trouble gives a plain message and a way on."""

import re
from urllib.parse import parse_qsl

import pytest
from django.test import RequestFactory
from playwright.sync_api import expect

from common.http import try_later
from tests.browser.table import Table

TOP = "KH 7C 2S 2D 2H 2C"


def test_a_lost_connection(sit):
    table = sit(top=TOP)
    for name in ("Deal", "Hit me"):
        table.page.context.set_offline(True)
        table.button(name).click()
        expect(table.page.get_by_role("alert")).to_contain_text("can't be reached")
        table.assert_accessible()
        table.page.context.set_offline(False)
        table.press("Refresh the table", name)
    expect(table.points("Player")).to_have_text("Player points: 6")


def test_an_answer_that_is_lost_on_its_way_back(sit):
    table = sit(top=TOP)
    table.press("Deal")
    table.page.route("**/stay/", lambda route: (route.fetch(), route.abort()))
    table.button("Stay").click()
    table.press("Refresh the table")
    expect(table.dialog).to_contain_text("Dealer wins")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (
            {"status": 503, "json": {"error": "The database is unavailable."}},
            "The database is unavailable.",
        ),
        ({"status": 502, "body": "<h1>Bad gateway</h1>"}, "can't be reached"),
    ],
)
def test_an_error_from_the_site_or_its_proxy(sit, answer, message):
    table = sit(top=TOP)
    table.press("Deal")
    table.page.route("**/hit/", lambda route: route.fulfill(**answer), times=1)
    table.button("Hit me").click()
    expect(table.page.get_by_role("alert")).to_contain_text(message)
    table.press("Hit me")
    expect(table.page.get_by_role("alert")).to_have_count(0)


def test_another_tab_moved_first(sit):
    table = sit(top=TOP)
    table.press("Deal")
    Table(table.page.context.new_page(), "classic").press("Hit me")
    table.press("Stay")
    expect(table.page.get_by_role("alert")).to_contain_text("another tab")
    expect(table.points("Player")).to_have_text("Player points: 6")
    table.assert_accessible()


def test_an_expired_session(sit):
    table = sit(top=TOP)
    table.press("Deal")
    table.page.context.clear_cookies(name=re.compile("sessionid|blackjack_"))
    table.press("Hit me")
    expect(table.dialog.get_by_role("alert")).to_contain_text("expired")
    table.press("Deal")
    expect(table.points("Player")).to_have_text("Player points: 4")


def test_cleared_cookies(sit):
    table = sit(top=TOP)
    table.page.context.clear_cookies()
    table.button("Deal").click()
    expect(table.page.get_by_role("alert")).to_contain_text("cookies may be blocked")
    expect(table.page.get_by_role("alert")).not_to_contain_text("CSRF")
    table.press("Refresh the table", "Deal")
    expect(table.points("Player")).to_have_text("Player points: 4")


@pytest.mark.parametrize("name", ["classic", "casino"])
def test_a_refresh_after_a_failed_deal_does_not_announce_the_last_round_again(sit, name):
    table = sit(name, top="KH 7C 0S QD")
    table.play()
    table.page.context.set_offline(True)
    table.page.locator("#deal").click()
    expect(table.page.get_by_role("alert")).to_be_visible()
    table.page.context.set_offline(False)
    table.press("Refresh the table")
    expect(table.page.get_by_text("Last round")).to_be_visible()
    expect(table.page.locator("#headline")).not_to_contain_text("win")
    expect(table.page.get_by_role("status")).not_to_contain_text("win")


def test_a_slow_request_shows_that_it_is_waiting(sit):
    table, held = sit(top=TOP), []
    table.page.route("**/deal/", lambda route: held.append(route))
    table.button("Deal").click()
    expect(table.page.locator(".waiting")).to_be_in_viewport()
    held[0].continue_()
    expect(table.points("Player")).to_be_visible()
    expect(table.page.locator(".waiting")).to_have_count(0)


BUSY = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"error": "The site is busy."}}


def test_a_refused_hint_comes_by_itself(sit):
    table = sit(top=TOP)
    table.press("Deal")
    table.page.route("**/hint/", lambda route: route.fulfill(**BUSY), times=1)
    table.page.locator("#hint").click()
    expect(table.page.locator(".hint")).to_be_visible()
    expect(table.page.get_by_role("alert")).to_have_count(0)


def test_a_move_need_not_wait_for_a_hint(sit):
    table = sit(top=TOP)
    table.press("Deal")
    table.page.route("**/hint/", lambda route: None)
    table.page.locator("#hint").click()
    expect(table.page.locator(".waiting")).to_be_visible()
    table.press("Hit me")
    expect(table.points("Player")).to_have_text("Player points: 6")
    expect(table.page.locator(".waiting, .hint, [role=alert]")).to_have_count(0)


def test_a_refused_form_is_sent_again_as_it_was_typed(sit):
    def refuse(route):
        typed = dict(parse_qsl(route.request.post_data))
        page = try_later(RequestFactory().post("/account/signup/", typed), "The site is busy.")
        route.fulfill(status=503, content_type="text/html", body=page.text)

    table = sit(size=(375, 667))
    table.page.goto("/account/signup/")
    table.page.get_by_label("Name").fill("Patient Pat")
    table.page.get_by_label("Password", exact=True).fill("eights and aces")
    table.page.route("**/signup/", refuse, times=1)
    table.page.keyboard.press("Enter")
    expect(table.page.get_by_text("try again by itself")).to_be_visible()
    expect(table.page.get_by_role("heading", name="Your account is ready")).to_be_visible()
