"""Each page's job on a phone's first screen, the sheet of settings, and a game between tabs."""

import pytest
from playwright.sync_api import expect

from game.house_wording import GAMES
from tests.browser.table import Table

PHONE = (390, 844)
SIX_TO_FIVE = "/table/custom/?soft17=hit&blackjack=6:5&surrender=none"


def in_view(*locators):
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=1)


def pick(page, name):
    page.goto("/tables/")
    page.get_by_role("button", name=f"Play {name}").click()
    expect(page.locator(".game-name b")).to_have_text(name)


def test_each_page_does_its_job_on_the_first_screen(sit):
    table = sit(top="KH 7C 0S 6D", size=PHONE)
    page = table.page
    expect(table.dialog.locator("h2, a, button")).to_have_text(
        ["Would you like to play?", "Deal", "New here? Learn to play"], use_inner_text=True
    )
    table.press("Deal")
    expect(page.locator("#tools :is(a, button)")).to_contain_text(["Hint", "Fair", "Settings"])
    expect(page.locator("#tools :is(a, button, summary)")).to_have_count(3)

    page.goto("/tables/")
    for name in ("Classic", "Simple", "Custom", *(game.name for game in GAMES)):
        in_view(page.locator(".games b, summary b", has_text=name))
    pick(page, "Las Vegas 6:5")

    places = []
    for url, wanted in {
        "/strategy/": ("#edge", "[href*='hard-16-10']"),
        "/strategy/indices/": (".indices >> nth=0", "[href*='hard-7-6']"),
        "/learn/": (".next .go", "text=Today's drill"),
        "/odds/": ("#hand",),
        "/strategy/counting/": ("#glance",),
    }.items():
        page.goto(url)
        in_view(*map(page.locator, wanted))
        places.append(table.box(".game-name"))
    assert all(place == places[0] for place in places)
    page.goto("/learn/")
    assert page.locator("main :is(a, button, summary):visible").count() <= 10


def test_a_setting_changed_in_one_tab_survives_a_change_in_another(sit):
    first = sit("casino")
    second = Table(first.page.context.new_page(), "casino")
    first.choose(standard="hilo", display="shown")
    second.choose(coach=True)
    expect(second.page.locator("#standard")).to_have_value("hilo")
    expect(second.page.locator("#count")).to_be_visible()


def test_a_bad_ramp_keeps_the_sheet_open_and_the_result_stays_on_show(sit):
    table = sit("casino", top="KH 7C 0S QD")
    table.play()
    table.choose(compare=True)
    expect(table.page.locator("#headline")).to_have_text("You win 10")
    table.tap("#open-settings")
    table.page.get_by_label("Bet at +3").fill("999")
    table.button("Done").click()
    expect(table.dialog.get_by_role("alert")).to_be_visible()
    with table.page.expect_response("/coach/"):
        table.page.get_by_role("switch", name="Coach").check()
    expect(table.dialog.get_by_role("alert")).to_contain_text("“Bet at +3” must be")
    table.page.get_by_label("Bet at +3").fill("$45")
    table.press("Done")
    table.page.reload()
    expect(table.page.get_by_label("Bet at +3")).to_have_value("45")


@pytest.mark.parametrize("where", ["link", "learn", "in mid-round"])
def test_a_shoe_that_a_new_game_ends_is_still_verified(sit, where):
    table = sit("custom")
    page = table.page
    page.get_by_label("Bet", exact=True).fill("$25")
    table.play()
    if where == "learn":
        for name in ("European", "Las Vegas 6:5"):
            page.goto("/learn/table/")
            page.get_by_role("button", name=name).click()
            page.wait_for_url("/learn/", wait_until="networkidle")
        page.get_by_role("link", name="Play", exact=True).click()
    elif where == "link":
        page.goto(SIX_TO_FIVE)
        table.press("Play Las Vegas 6:5 rules")
    else:
        while page.locator("#deal").count():
            table.hurry("#deal")
        page.goto("/tables/")
        page.get_by_role("button", name="Play Las Vegas 6:5").click()
        table.finish()
        table.press("Play Las Vegas 6:5 rules")
    expect(table.mark).to_have_text("✓")
    expect(page.locator(".game-name b")).to_have_text("Las Vegas 6:5")
    assert "blackjack=6:5" in page.url


def test_a_table_follows_a_game_that_another_tab_picked(sit):
    table = sit("custom")
    pick(table.page.context.new_page(), "European")
    table.press("Deal")
    expect(table.page.locator(".game-name b")).to_have_text("European")
    assert "hole=none" in table.page.url
    assert table.page.locator(".player .slot").count() == 0


def test_a_setting_changed_while_a_move_is_on_its_way_still_shows(sit):
    table, held = sit("casino", top="KH 7C 2S 3D 4C"), []
    table.press("Deal")
    table.page.route("**/hit/", lambda route: held.append((route, route.fetch())))
    table.button("Hit").click()
    while not held:
        table.page.wait_for_timeout(20)
    with table.page.expect_response("/coach/"):
        table.page.keyboard.press("c")
    route, response = held[0]
    route.fulfill(response=response)
    expect(table.messages).to_contain_text("was the right choice")
    expect(table.page.locator("#coach")).to_be_checked()


def test_a_double_tap_on_settings_changes_none(sit):
    table = sit(size=PHONE, has_touch=True)
    box = table.box("#open-settings")
    for _ in range(2):
        table.page.touchscreen.tap(box["right"] - 20, box["top"] + 10)
    expect(table.page.locator("#settings")).to_be_visible()
    expect(table.page.locator("#sound")).not_to_be_checked()
