import re

import pytest
from playwright.sync_api import expect

DEALER_BUSTS = "KH 6C 0S 2D 4H 8D"


def wins(table):
    score = table.page.request.get("/score").json()
    return f"Wins: Dealer {score['dealer']}, Player {score['player']}"


@pytest.mark.parametrize("javascript", [True, False], ids=["script", "no script"])
def test_a_whole_round(sit, javascript):
    table = sit(top=DEALER_BUSTS, java_script_enabled=javascript)
    before = wins(table)
    expect(table.dialog).to_contain_text("Would you like to play?")
    expect(table.tally).to_have_text(before)

    table.press("Deal")
    expect(table.dialog).to_have_count(0)
    assert table.cards("Dealer") == ["King of hearts", "Face-down card"]
    expect(table.points("Dealer")).to_have_text("Dealer points: 10")
    table.press("Hit me")
    table.page.reload()
    assert table.cards("Player") == ["Ten of spades", "Two of diamonds", "Four of hearts"]
    expect(table.points("Player")).to_have_text("Player points: 16")

    table.press("Stay")
    expect(table.dialog).to_contain_text(re.compile(r"Player wins\s+Dealer busts with 24"))
    expect(table.points("Dealer")).to_have_text("Dealer points: 24")
    assert table.tally.inner_text() == wins(table) != before

    table.press("Play again")
    assert len(table.cards("Player")) == 2
    assert table.posts == ["deal", "hit", "stay", "deal"]


def test_the_positions(sit):
    table = sit(top=DEALER_BUSTS)
    question, deal = table.box("#headline"), table.box("#deal")
    assert question["bottom"] <= deal["top"]
    for selector in ("body", "#deal"):
        colour = table.page.locator(selector).evaluate("e => getComputedStyle(e).backgroundColor")
        red, green, blue = map(int, re.findall(r"\d+", colour))
        assert green > 1.5 * max(red, blue)

    table.press("Deal")
    dealer, player, deck = map(table.box, (".dealer .hand", ".player .hand", ".deck"))
    assert dealer["bottom"] < deck["top"] < deck["bottom"] < player["top"]
    assert deck["right"] < 1280 / 4
    for hand, whose in ((dealer, ".dealer"), (player, ".player")):
        assert hand["left"] + hand["right"] == pytest.approx(1280, abs=2)
        assert hand["height"] >= 170
        points = table.box(f"{whose} .points")
        assert hand["right"] < points["left"]
        assert hand["top"] < points["top"] < hand["bottom"]
    for button in map(table.box, ("#hit", "#stay")):
        assert button["right"] < player["left"]
        assert player["top"] < button["top"] < player["bottom"]
    assert table.box("#tally")["left"] < 40 > table.box("#tally")["top"]


def test_the_dialogs_are_modal_and_no_dead_end(sit):
    table = sit(top="0S 9D KH 9C")
    assert table.dialog.evaluate("dialog => dialog.matches(':modal')")
    table.dialog.get_by_role("link", name="Simple").click()
    table.press("Deal")
    assert table.cards("Dealer") == []
    table.press("Stay")
    expect(table.dialog).to_contain_text("Draw")

    table.page.keyboard.press("Escape")
    expect(table.button("Play")).to_be_focused()
    table.assert_accessible()
    table.key("Enter")
    table.press("Stay")
    link = table.box(".bar a[href='/table/casino/']")
    table.page.mouse.click(link["left"] + 9, link["top"] + 9)
    expect(table.page).to_have_url(re.compile("/table/casino/$"))


def test_the_first_load_is_light_and_from_this_site_alone(sit):
    table = sit("casino")
    table.press("Deal")
    table.page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in table.requests]
    assert sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < 60_000
    assert len({request.url.split("/")[2] for request in table.requests}) == 1


def test_sound_is_off_until_switched_on_and_is_remembered(sit):
    table = sit(top=DEALER_BUSTS)
    count_sounds = """() => { window.sounds = 0; const {connect} = GainNode.prototype;
        GainNode.prototype.connect = function (to) { sounds++; return connect.call(this, to) } }"""
    table.page.evaluate(count_sounds)
    table.press("Deal")
    assert table.page.evaluate("sounds") == 0
    table.page.get_by_role("switch", name="Sound").click()
    table.page.reload()
    expect(table.page.get_by_role("switch", name="Sound")).to_be_checked()
    table.page.evaluate(count_sounds)
    table.press("Stay")
    assert table.page.evaluate("sounds") > 0


def test_betting(sit):
    table = sit("casino", top="KH 7C 0S QD  KH 7C 0S QD  KH 7C 0S QD")
    bet = table.page.get_by_label("Bet", exact=True)
    for chip in (25, 5, 5):
        table.button(f"Add {chip} to the bet").click()
    table.page.keyboard.press("c")
    expect(table.page.locator("#coach")).to_be_checked()
    expect(bet).to_have_value("35")
    table.key("Enter", "s")
    expect(table.dialog).to_contain_text("Net +35. Chips: 1035")

    table.key("Enter")
    expect(table.page.locator(".stake")).to_have_text("Bet 35")
    table.key("s")
    table.page.keyboard.type("600")
    table.key("Enter")
    expect(table.page.get_by_role("alert")).to_have_text("The table limit is 500 chips.")
    table.assert_accessible()
    table.page.keyboard.type("2")
    table.button("Add 5 to the bet").click()
    table.key("Enter")
    expect(table.page.locator("#bank")).to_contain_text("1063")
    expect(table.page.locator("#depth")).to_have_text("300 cards left")


def test_going_broke(sit):
    table = sit("casino", top="KH QC 0S 6D  KH QC 0S 6D", size=(360, 640))
    table.page.get_by_label("Bet", exact=True).click()
    table.page.keyboard.type("500")
    table.press("Deal", "Stay", "Play again", "Stay")
    expect(table.dialog).to_contain_text("You are out of chips.")
    table.assert_fits()
    table.press("Rebuy for free")
    expect(table.dialog).to_have_accessible_description("You have 1000 new chips.")
    expect(table.page.get_by_label("Bet", exact=True)).to_have_value("10")
