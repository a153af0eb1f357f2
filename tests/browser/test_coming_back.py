"""The daily hands, the day's summary and the pocket card, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_learn import PHONE, play_for
from tests.browser.test_offline import ACTIVE

MILLIMETRE = 96 / 25.4


def finish_hand(table):
    while not table.page.locator("#onward").count():
        table.hurry("#decline, #stay")


def test_the_daily_hands_from_play_to_a_shared_result(sit):
    table = sit(
        "casino", size=PHONE, has_touch=True, permissions=["clipboard-read", "clipboard-write"]
    )
    page = table.page
    page.get_by_role("link", name="Today's hands").tap()
    expect(page.get_by_role("heading", name="Ten hands, one try")).to_be_visible()
    table.assert_suits()
    table.press("Deal hand 1")
    cards = table.cards("Player")
    page.reload()
    assert table.cards("Player") == cards
    expect(table.button("Hint")).to_have_count(0)
    table.assert_suits()
    for hand in range(1, 11):
        finish_hand(table)
        if hand == 1:
            expect(page.get_by_role("status")).to_contain_text("You ")
            table.assert_suits()
        if hand < 10:
            table.hurry("#onward")
    table.button("See your result").tap()
    expect(page.locator("#score")).to_contain_text("of 10 without a mistake")
    expect(table.button("Share")).to_be_in_viewport(ratio=1)
    table.assert_suits(upright=False)
    table.button("Share").tap()
    expect(page.get_by_role("status")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"\n{page.url}")
    page.go_back()
    page.reload()
    expect(page.get_by_role("link", name="Today's hands")).to_contain_text("of 10 right")


def test_a_first_visit_gets_the_date_on_its_own_clock_and_plays_without_javascript(sit):
    dates = []
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        page = sit(timezone_id=zone).page
        page.context.clear_cookies()
        page.goto("/daily/")
        dates.append(page.evaluate("new Date().toLocaleDateString('sv')"))
        expect(page.locator("time")).to_have_attribute("datetime", dates[-1])
    table = sit(java_script_enabled=False)
    table.page.goto(f"/daily/{dates[0]}/")
    table.button("Deal hand 1").click()
    while not table.button("Deal hand 2").count():
        table.page.locator("#decline, #stay").click()
    expect(table.page.locator(".marks [role=img]")).to_have_count(1)


def test_a_trip_a_summary_and_a_reminder(sit):
    table = sit(size=PHONE)
    page = table.page
    page.goto("/learn/")
    page.get_by_text("Your trip").first.click()
    page.get_by_label("Date").fill(
        page.evaluate("new Date(Date.now() + 864e6).toLocaleDateString('sv')")
    )
    table.assert_suits(upright=False)
    table.button("Save").click()
    expect(page.locator("#outlook")).to_contain_text("in 10 days")
    expect(page.locator("#outlook")).to_be_in_viewport(ratio=1)
    page.goto("/learn/drill/")
    table.hurry(f"#{play_for(table)}")
    table.hurry(f"#{play_for(table, right=False)}")
    page.goto("/learn/summary/")
    expect(page.locator("#score")).to_have_text("1 of 2 right")
    table.assert_suits(upright=False)
    with page.expect_download() as download:
        page.get_by_role("link", name="Add a daily reminder").click()
    assert "COUNT=9" in download.value.path().read_text()


@pytest.mark.parametrize("game", ["table=casino", "soft17=hit", "decks=1&soft17=hit&das=no"])
def test_the_pocket_card_fits_a_phone_and_a_wallet_and_reads_offline(sit, game):
    table = sit(size=PHONE)
    page = table.page
    page.goto(f"/learn/drill/?{game}")
    while page.locator(".top").inner_text().count("12 of") == 0:
        table.hurry("#onward" if page.locator("#onward").count() else "#stay")
    page.goto(f"/learn/card/?{game}")
    expect(page.locator(".pocket")).to_be_in_viewport(ratio=1)
    table.assert_suits(upright=False)
    lines = page.locator(".pocket li").all_text_contents()
    assert len(lines) > 12

    page.emulate_media(media="print")
    size = table.box(".pocket")
    assert (size["width"], size["height"]) == pytest.approx(
        (85.6 * MILLIMETRE, 108 * MILLIMETRE), abs=1
    )
    for side in page.locator(".pocket > div").all():
        assert side.evaluate("side => side.scrollHeight <= side.clientHeight")
    page.emulate_media(media="screen")

    page.evaluate(ACTIVE)
    page.context.route("**/*", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()
    expect(page.locator(".pocket li")).to_have_text(lines)
