"""The tables with betting: the bet, the buttons and the result."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import SIZES, Table

WINS = "KH 7C 0S QD " * 3
PHONE = {"size": (390, 844), "has_touch": True}


def bet(table):
    return table.page.get_by_label("Bet", exact=True)


def test_betting(sit):
    table = sit("casino", top=WINS)
    for chip in (25, 5, 5):
        table.button(f"Add {chip} to the bet").click()
    table.page.keyboard.press("c")
    expect(table.page.locator("#coach")).to_be_checked()
    expect(table.button("Deal")).to_have_accessible_description("Bet 35")
    table.button("Deal").focus()
    table.key("Enter", "s")
    expect(table.messages).to_contain_text("You win 35")
    expect(table.page.locator(".player .fate")).to_have_text("Won +35")
    expect(table.dialog).to_have_count(0)

    expect(table.button("Deal again")).to_have_accessible_description("Bet 35")
    table.key("Enter")
    expect(table.page.locator(".stake")).to_have_text("Bet 35")
    table.key("s")
    table.page.keyboard.type("600")
    table.key("Enter")
    expect(table.page.get_by_role("alert")).to_have_text(
        "“Bet” must be a whole number from 1 to 500."
    )
    table.assert_accessible()
    table.page.keyboard.type("2")
    table.button("Add 5 to the bet").click()
    table.key("Enter")
    expect(table.page.locator("#bank")).to_contain_text("1063")
    expect(table.page.locator("#depth")).to_have_text("300 cards left")


def test_a_round_without_javascript_keeps_the_typed_bet_through_a_new_shoe(sit):
    table = sit("casino", java_script_enabled=False, **PHONE)
    table.page.get_by_role("link", name="Fair shuffle").click()
    table.page.get_by_label("Your seed").fill("mine")
    table.key("Enter")
    assert table.posts == []
    table.play()
    expect(table.page.locator("#felt")).to_have_attribute("data-seed", "mine")
    bet(table).fill("35")
    table.page.get_by_role("link", name="Fair shuffle").click()
    table.press("New shoe")
    expect(table.page.locator("#fairness")).to_be_hidden()
    expect(bet(table)).to_have_value("35")


def test_going_broke(sit):
    table = sit("casino", top="KH QC 0S 6D  KH QC 0S 6D", size=(360, 640))
    for _ in range(2):
        bet(table).fill("500")
        table.play()
    expect(table.messages).to_contain_text("You are out of chips.")
    table.assert_fits()
    table.press("Rebuy for free")
    expect(table.messages).to_contain_text("You have 1000 new chips.")
    expect(bet(table)).to_have_value("10")


@pytest.mark.parametrize("size", [(390, 844), (844, 390), (1440, 900)], ids=str)
def test_the_buttons_are_equal_and_deal_again_is_where_hit_and_stand_were(sit, size):
    table = sit("casino", top=WINS, size=size)
    table.press("Deal")
    boxes = [table.box(f"#{name}") for name in ("hit", "stay", "double", "split", "surrender")]
    assert len({(round(box["width"]), round(box["height"])) for box in boxes}) == 1
    table.press("Stand")
    table.page.mouse.move(0, 0)
    deal = table.box("#deal")
    assert (deal["left"], deal["right"]) == pytest.approx((boxes[0]["left"], boxes[1]["right"]))
    assert deal["top"] == pytest.approx(boxes[0]["top"], abs=2)


def test_the_hole_card_hides_none_of_the_up_card_on_a_phone(sit):
    table = sit("casino", top=WINS, **PHONE)
    table.press("Deal")
    up, hole = (table.box(f".dealer .slot:nth-child({n}) .card") for n in (1, 2))
    assert up["right"] <= hole["left"]
    assert up["width"] > 100


def test_a_button_that_is_off_says_why(sit):
    table = sit("casino", top="KH 7C 0S 6D")
    table.press("Deal")
    expect(table.button("Double")).to_have_accessible_description("Bet 10 more")
    expect(table.button("Split")).to_be_disabled()
    table.button("Split").click(force=True)
    expect(table.messages.get_by_text("Only two cards of equal value")).to_be_visible()
    assert table.posts == ["deal"]


def test_a_mistake_is_as_easy_to_see_as_a_win(sit):
    table = sit("casino", top="6H 0C 5S 4D KD", **PHONE)
    table.press("Deal")
    table.key("c", "s")
    won, wrong = (table.messages.get_by_role("heading", name=n) for n in ("You win", "Blunder"))
    expect(wrong).to_have_css("font-size", won.evaluate("h => getComputedStyle(h).fontSize"))
    expect(wrong).to_be_in_viewport(ratio=1)


def test_even_money(sit):
    table = sit("casino", top="AH 7C AS KD")
    table.press("Deal", "Even money")
    expect(table.messages).to_contain_text(re.compile(r"You win 10\s.*You took even money"))
    expect(table.page.locator(".fate")).to_have_text("Won +10")


def test_new_rules_show_on_the_felt_before_the_next_deal(sit):
    table = sit("custom")
    table.play()
    table.page.goto("/tables/?blackjack=6:5")
    table.button("Play these rules").first.click()
    expect(table.messages).to_contain_text("Blackjack pays 6 to 5", use_inner_text=True)
    table.page.goto("/table/custom/")
    expect(table.messages).to_contain_text("Blackjack pays 6 to 5", use_inner_text=True)


def test_a_typed_bet_and_seed_outlast_a_new_shoe_and_back(sit):
    table = sit("casino")
    table.play()
    bet(table).fill("35")
    table.new_shoe()
    table.set_seed("mine")
    table.page.get_by_role("link", name="Review").click()
    table.page.go_back()
    expect(bet(table)).to_have_value("35")
    table.press("Deal again")
    sent = next(each for each in reversed(table.requests) if each.method == "POST").post_data_json
    assert (sent["bet"], sent["player_seed"]) == ("35", "mine")


@pytest.mark.parametrize("name", ["classic", "casino"])
def test_leaving_the_fair_shuffle_panel_never_deals(sit, name):
    table = sit(name, size=(844, 340), has_touch=True)
    table.play(rounds=name == "classic")  # Only its result's Deal lies beside the panel.
    deal, panel, before = table.box("#deal"), table.page.locator("#fairness"), table.posts
    table.open_panel()
    beside = table.box("#fairness")
    x = deal["right"] - 3 if deal["right"] > beside["right"] else deal["left"] + 3
    assert not beside["left"] < x < beside["right"]
    table.page.mouse.dblclick(x, deal["top"] + 20, delay=60)
    expect(panel).to_be_hidden()
    table.open_panel()
    table.page.get_by_label("Your seed").press("Enter")
    expect(panel).to_be_hidden()
    table.open_panel()
    table.page.keyboard.press("Enter")
    table.page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    assert table.posts == before


def test_the_logo_returns_to_the_table_last_played(sit):
    table = sit("casino")
    table.play()
    table.page.goto("/strategy/")
    table.page.get_by_role("link", name="Open Shoe").click()
    expect(table.page).to_have_url(re.compile("/table/casino/$"))


SMALL_PHONE = {"size": (320, 568), "has_touch": True}


def tap(table, selector, down=0.5):
    """Playwright's own tap would wait for a button that is off to come on."""
    box = table.box(selector)
    table.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] * down)


def hidden_height(table):
    return table.messages.evaluate("m => m.scrollHeight - m.scrollTop - m.clientHeight")


def test_a_tap_on_a_button_that_is_off_says_why(sit):
    table = sit("casino", top="9H 7C 8S 5H", **SMALL_PHONE)
    table.press("Deal", "Hint")
    tap(table, "#split")
    expect(table.page.get_by_text("Only two cards of equal").first).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("button", "why"), [("#hit", "The round is over."), ("#hint", "Deal first.")]
)
def test_so_does_one_behind_the_result(sit, button, why):
    table = sit("classic", top="KH 7C 0S QD", **SMALL_PHONE)
    table.play()
    expect(table.page.locator("[data-early]")).to_have_count(0)
    tap(table, button)
    expect(table.dialog.locator(".why")).to_have_text(why)
    assert table.posts == ["deal", "stay"]


def test_all_the_house_rules_show_on_every_screen(sit):
    table = sit("custom")
    table.page.goto("/tables/?hole=none&double=10-11&das=no&soft17=hit")
    table.button("Play these rules").first.click()
    for width, height in SIZES:
        table.page.set_viewport_size({"width": width, "height": height})
        expect(table.page.get_by_text("No hole card")).to_be_in_viewport(ratio=0.9)
        assert hidden_height(table) <= 1, (width, height)


def test_with_four_hands_a_message_shows_whole_or_a_tap_brings_the_rest(sit):
    table = sit("casino", top="9H 7C 8S 8H 8D 8C 3S 2H 5C 0D", **SMALL_PHONE)
    table.press("Deal", "Split", "Split", "Split", "Hint")
    assert hidden_height(table) > 10
    for _ in range(5):
        if table.page.locator(".middle.more").count():
            tap(table, ".middle", down=0.9)
            table.page.wait_for_timeout(100)
    assert hidden_height(table) <= 4
    table.page.context.set_offline(True)
    table.button("Hit").click()
    expect(table.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    table.assert_fits()


def test_a_second_tab_shows_the_players_whole_record(sit, deck_server):
    table = sit("casino", top="KH 7C 0S QD " * 4)
    second = Table(table.page.context.new_page(), "casino")
    table.play(2)
    second.press("Deal")
    expect(second.page.locator(".whose")).to_contain_text("You: 2 won, 0 lost")
    second.play()
    expect(second.page.locator(".whose")).to_contain_text("You: 3 won, 0 lost")
    deck_server.top = "KH 7C 0S QD"
    Table(table.page, "classic").play()
    second.press("Deal again")
    expect(second.page.locator(".whose")).to_contain_text("You: 4 won, 0 lost")
