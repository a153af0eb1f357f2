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
    assert table.box("#tally")["left"] < 40
    assert table.box("#tally")["bottom"] < 100


def test_the_dialogs_are_modal_and_no_dead_end(sit):
    table = sit(top="0S 9D KH 9C")
    assert table.dialog.evaluate("dialog => dialog.matches(':modal')")
    table.tap(".game-name")
    table.page.get_by_role("link", name="Play Simple").click()
    table.press("Deal")
    assert table.cards("Dealer") == []
    table.press("Stay")
    expect(table.dialog).to_contain_text("Draw")

    table.page.keyboard.press("Escape")
    expect(table.page.locator("#resume")).to_be_focused()
    table.assert_accessible()
    table.key("Enter")
    table.press("Stay")
    table.tap(".game-name")
    expect(table.page).to_have_url(re.compile("/tables/$"))


@pytest.mark.parametrize("how", ["control", "middle"])
def test_a_link_behind_the_dialog_opens_in_a_new_tab(sit, how):
    table = sit()
    link = table.box(".bar a[href='/review/']")
    with table.page.context.expect_page() as opened:
        if how == "control":
            table.page.keyboard.down("Control")
        table.page.mouse.click(
            link["left"] + 9, link["top"] + 9, button=how.replace("control", "left")
        )
    expect(opened.value).to_have_url(re.compile("/review/$"))
    assert table.page.url.endswith("/table/classic/")


@pytest.mark.parametrize("name", ["classic", "casino"])
def test_a_reload_after_a_round_shows_its_cards(sit, name):
    table = sit(name, top="KH 7C AS 6D")
    table.press("Deal")
    expect(table.points("Player")).to_have_text("Player points: soft 17")
    table.finish()
    table.page.reload()
    expect(table.page.locator(".slot .card:visible")).to_have_count(4)
    expect(table.page.get_by_text("Last round")).to_be_visible()
    table.assert_fits()


def test_the_players_own_record_stands_beside_everyones(sit):
    sit(top=DEALER_BUSTS).play()
    table = sit(top="KH QC 0S 6D")
    expect(table.page.locator(".whose")).to_have_text("All players. You: 0 won, 0 lost")
    table.play()
    expect(table.page.locator(".whose")).to_have_text("All players. You: 0 won, 1 lost")


def test_the_first_load_is_light_and_from_this_site_alone(sit):
    table = sit("casino")
    table.play()
    table.new_shoe()
    expect(table.mark).to_have_text("✓")
    table.page.wait_for_load_state("networkidle")
    # The page and its files, with any that the first shoe loads. The moves are POSTs.
    sizes = [request.sizes() for request in table.requests if request.method == "GET"]
    assert sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < 60_000
    assert len({request.url.split("/")[2] for request in table.requests}) == 1


def test_sound_is_off_until_switched_on_and_is_remembered(sit):
    table = sit(top=DEALER_BUSTS)
    count_sounds = """() => { window.sounds = 0; const {connect} = GainNode.prototype;
        GainNode.prototype.connect = function (to) { sounds++; return connect.call(this, to) } }"""
    table.page.evaluate(count_sounds)
    table.press("Deal")
    assert table.page.evaluate("sounds") == 0
    table.choose(sound=True)
    table.page.reload()
    expect(table.page.locator("#sound")).to_be_checked()
    table.page.evaluate(count_sounds)
    table.press("Stay")
    assert table.page.evaluate("sounds") > 0
