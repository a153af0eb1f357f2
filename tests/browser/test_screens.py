"""Every state fits every screen, and passes axe-core."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import AUDITED, FONTS


def test_the_fonts_that_the_fit_is_tried_in_differ_in_width(sit):
    page = sit().page
    measure = """font => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.font = `16px "${font}", monospace`;
      return pen.measureText("Would you like to play?").width;
    }"""
    widths = {font: page.evaluate(measure, font) for pair in FONTS.values() for font in pair}
    if page.evaluate(measure, "No Such Font") in widths.values():
        pytest.skip("Fonts are missing: install fonts-dejavu-core and fonts-urw-base35.")
    assert widths[FONTS["wide"][0]] > 1.2 * widths[FONTS["narrow"][0]]


def test_a_round_of_eleven_cards(sit):
    table = sit(top="KH 6C AS AH AD AC 2S 2H 2D 2C 3S 3H 3D 9C")
    table.assert_suits()
    table.key("Enter", "?")
    table.assert_suits()
    table.key("c", *"h" * 9)
    table.assert_suits()
    table.press("Stay")
    table.assert_suits()
    table.page.reload()
    table.assert_suits()


def test_four_split_hands(sit):
    top = "AH 7C 8S 8H 8D 8C 3S 2H 5C 0D JS 9D"
    table = sit("casino", top=top)
    table.assert_suits()
    table.page.get_by_label("Bet", exact=True).fill("125")
    table.assert_suits()
    table.press("Deal")
    table.assert_suits()
    table.key("c", "i", "?")
    table.assert_suits()
    table.press("Split")
    table.assert_suits()
    table.press("Split", "Split", "Hit", "Hit", "Stand", "Hint")
    expect(table.page.locator(".spot[aria-current]")).to_have_accessible_name("Player's hand 2")
    table.assert_suits()
    table.finish()
    table.assert_suits()


def test_the_custom_table_judged_by_perfect_play(sit):
    first = "2H 3C AS 2D 4S 3H 5C 6D 7S"
    table = sit("custom", top=f"{first} 0H 9C 8S 8H 9D 0C 9S")
    table.page.context.add_cookies(
        [
            {
                "name": "standard",
                "value": "perfect",
                "url": table.page.url.removesuffix("table/custom/"),
            }
        ]
    )
    table.assert_suits()
    table.press("Deal")
    table.assert_suits()
    table.press("Hit", "Hit", "Stand", "Deal again")
    table.key("c", "?")
    expect(table.page.locator(".hint .gone")).to_be_visible()
    table.assert_suits()
    table.press("Surrender")
    table.assert_suits()


@pytest.mark.parametrize("name", ["classic", "casino"])
def test_at_400_percent_zoom_the_page_scrolls_and_the_hands_keep_their_size(sit, name):
    table = sit(name, top="KH 7C 0S QD", size=(320, 200))
    table.press("Deal")
    assert table.box(".player .hand")["height"] > 60
    table.assert_fits(upright=False)
    table.finish()
    table.assert_fits(upright=False)
    table.play()


def test_the_other_pages(sit):
    table = sit("simple")
    page = table.page

    def visit(url):
        page.goto(url)
        table.assert_suits(AUDITED, upright=False)

    visit("/review/")
    visit("/table/simple/")
    table.open_panel()
    table.assert_suits(AUDITED)
    table.button("Close").click()
    table.press("Deal")
    while table.dialog.count():  # Two aces.
        table.press("Play again")
    while not table.dialog.count():
        table.press("Hit me")
    table.assert_suits(AUDITED)
    id_ = page.locator("#felt").get_attribute("data-round")
    for url in (
        f"/check/{id_}/", "/review/", f"/review/{id_}/", f"/review/{id_}/try/0/",
        f"/review/{id_}/try/0/?choice=stay", "/odds/?table=casino&player=8,8&dealer=A",
        "/odds/?player=A", "/tables/", "/nowhere/", "/coach/", "/tables/?decks=2",
        "/learn/table/", "/table/custom/?decks=2",
        "/strategy/?soft17=hit&vs-decks=6", "/strategy/?table=simple&cell=hard-16-0",
    ):  # fmt: skip
        visit(url)
