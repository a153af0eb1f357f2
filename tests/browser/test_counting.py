"""Counting, in Chromium."""

import re

from playwright.sync_api import expect

from learn.counting.drills import SKILLS


def save(table, *labels):
    table.page.get_by_role("link", name="Count Off").click()
    for label in labels:
        table.page.get_by_label(label).check()
    table.button("Save, and play").click()
    expect(table.page.locator("#felt")).to_be_visible()


def test_every_screen_fits(sit):
    table, sizes = sit("casino"), [(320, 568), (360, 640), (568, 320), (1280, 720)]
    page = table.page
    save(table, "Always shown", "Ask me", "Compare my bets")
    while not page.locator("#said").count():
        table.play()
    table.assert_suits(sizes)
    page.locator("#said").fill("99")
    table.press("Check")
    expect(table.messages).to_contain_text("Not +99")
    table.assert_suits(sizes)
    for url in (*(f"count/{slug}" for slug in (*SKILLS, "countdown")), "lesson/decks-left"):
        page.goto(f"/learn/{url}/")
        table.assert_suits(sizes)
    for url in ("/strategy/indices/", "/strategy/counting/", "/coach/counting/", "/review/"):
        page.goto(url)
        table.assert_suits(sizes, upright=False)


def test_the_count_waits_until_it_is_asked_for_and_totals_can_be_hidden(sit):
    table = sit("casino", top="5S KH 2D 3C 4S")
    save(table, "Hidden until", "Hide the hands")
    table.press("Deal")
    shown = table.page.locator("#count")
    expect(shown).to_have_text("Count Show", use_inner_text=True)
    shown.click()
    expect(shown).to_have_text("Count +3 True 0", use_inner_text=True)
    table.press("Hit")
    expect(shown).to_have_text("Count Show", use_inner_text=True)
    expect(table.page.locator(".points:visible")).to_have_count(0)
    expect(table.page.get_by_role("status")).to_have_text("Player: Four of spades.")


def test_the_worth_follows_each_edit(sit):
    page = sit().page
    page.goto("/strategy/counting/")
    before = page.locator("#win").inner_text()
    page.get_by_label("Bet at +6 or more").fill("200")
    expect(page.locator("#win")).not_to_have_text(before)
    assert float(page.locator("#win").inner_text()) > float(before) > 0
    expect(page.locator("#glance")).to_contain_text(page.locator("#win").inner_text())
    page.get_by_text("Set each rule").click()
    page.get_by_label("Blackjack", exact=True).select_option("1:1")
    expect(page.locator("#worth h2")).to_have_text("This game can't be beaten")
    page.reload()
    expect(page.get_by_label("Bet at +6 or more")).to_have_value("200")


def test_a_deck_counted_down_by_keyboard(sit):
    table = sit()
    page, count = table.page, 0
    page.goto("/learn/count/countdown/")
    table.key("Enter")
    expect(page.locator("[data-early]")).to_have_count(0)
    for _ in range(51):
        rank = page.locator(".pile .card:visible").get_attribute("aria-label").split()[0]
        count += (rank in "Two Three Four Five Six") - (rank in "Ten Jack Queen King Ace")
        page.keyboard.press("Space")
    for _ in range(4):  # Tapping on must not land on an answer.
        page.mouse.click(640, 690)
        page.wait_for_timeout(100)
    expect(page.locator("#moves")).to_be_focused()
    table.key("asd"[count + 1])
    expect(table.messages).to_contain_text(re.compile(r"seconds: your best"))
    table.press("I guessed")
    expect(page.locator(".top")).to_contain_text("No best time yet")


def test_all_the_indices_print(sit):
    page = sit().page
    page.goto("/strategy/indices/")
    expect(page.locator(".indices li:visible")).to_have_count(20)
    listed = page.request.get(page.url, headers={"Accept": "application/json"}).json()["indices"]
    page.emulate_media(media="print")
    assert page.locator(".indices li:visible").count() == 1 + len(listed) > 100
