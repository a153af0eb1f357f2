"""Play with keys alone, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect


def test_a_round_by_keyboard_is_announced_move_by_move(sit):
    table = sit(top="KH 6C 0S 2D 4H 8D")
    said = table.page.get_by_role("status")
    expect(table.button("Deal")).to_be_focused()
    table.key("Enter")
    expect(said).to_have_text(
        "Dealer: King of hearts, Face-down card. Total 10. "
        "Player: Ten of spades, Two of diamonds. Total 12."
    )
    moves = table.page.get_by_role("form", name="Your move")
    expect(moves).to_be_focused()
    expect(table.button("Hit me").locator("kbd")).to_have_text("H")
    table.key("h")
    expect(said).to_have_text("Player: Four of hearts. Total 16.")
    table.key("S")
    expect(table.dialog.get_by_role("status")).to_have_text(
        "Dealer: Six of clubs, Eight of diamonds. Total 24."
    )
    expect(table.dialog).to_have_accessible_name("Player wins")
    expect(table.dialog).to_have_accessible_description("Dealer busts with 24.")
    expect(table.button("Play again")).to_be_focused()
    table.key("Enter")
    expect(said).to_contain_text("Total 12")


def test_every_casino_action_has_a_key(sit):
    table = sit("casino", top="AH 7C 8S 8H 3D KD 9C  AD 7D 0S 6H")
    table.key("Enter", "i")
    expect(table.page.get_by_role("status")).to_contain_text("the insurance is lost")
    table.key("p", "d", "s", "Enter", "n", "r")
    table.open_panel()
    table.key("x")
    assert table.posts == [
        "deal", "insure", "split", "double", "stay", "deal", "decline", "surrender", "new-shoe",
    ]  # fmt: skip


@pytest.mark.parametrize(("hit", "stand"), [("\u0440", "\u044b"), ("\u03b7", "\u03c3")])
def test_the_keys_work_on_a_cyrillic_or_greek_layout(sit, hit, stand):
    table = sit(top="KH 7C 2S 2D 2H")
    table.press("Deal")
    keyboard = table.page.context.new_cdp_session(table.page)
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": hit, "code": "KeyH"})
    expect(table.points("Player")).to_have_text("Player points: 6")
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": stand, "code": "KeyS"})
    expect(table.dialog).to_contain_text("Dealer wins")


@pytest.mark.parametrize("key", ["h", "Enter"])
def test_a_held_key_plays_once_and_leaves_the_result_showing(sit, key):
    table = sit(top="KH 7C 0S 6D KD")
    table.key("Enter")
    table.page.keyboard.press("Tab")
    table.page.wait_for_timeout(470)
    for _ in range(20):
        table.page.keyboard.down(key)
        table.page.wait_for_timeout(40)
    expect(table.dialog).to_contain_text("Player busts with 26")
    assert table.posts == ["deal", "hit"]


def test_enter_after_the_deal_plays_no_card(sit):
    table = sit(top="KH 7C 0S QD KD")
    table.key("Enter")
    table.page.wait_for_timeout(470)
    table.page.keyboard.press("Enter")
    table.key("s")
    assert table.posts == ["deal", "stay"]


def test_typing_a_seed_presses_no_shortcut(sit):
    table = sit()
    table.open_panel()
    seed = table.page.get_by_label("Your seed")
    seed.clear()
    seed.press_sequentially("cash 5 m?")
    expect(seed).to_have_value("cash 5 m?")
    assert table.posts == []


def test_the_hint_and_the_coach(sit):
    table = sit(top="KH 7C 0S 6D 2H")
    said = table.page.get_by_role("status")
    table.key("Enter", "?")
    expect(said).to_contain_text("Hit hard 12 to 16 against 7 to ace")
    expect(table.page.get_by_role("row", name="Hit")).to_contain_text("Chart")
    table.page.keyboard.press("Escape")
    expect(table.page.get_by_role("region", name="Hint")).to_have_count(0)
    table.key("c", "h")
    expect(said).to_contain_text("Hitting on 16 was the right choice.")
    table.page.reload()
    expect(table.page.locator("#coach")).to_be_checked()
