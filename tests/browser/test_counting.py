"""Counting, in Chromium."""

import re

from playwright.sync_api import expect

from learn.counting.drills import SKILLS


def test_every_screen_fits(sit):
    table, sizes = sit("casino"), [(320, 568), (360, 640), (568, 320), (1280, 720)]
    page = table.page
    table.choose(display="shown", checks=True, compare=True)
    table.tap("#open-settings")
    table.assert_suits(sizes)
    table.button("Done").click()
    while not page.locator("#said").count():
        table.play()
    table.assert_suits(sizes)
    page.reload()
    page.locator("#said").fill("two")
    table.press("Check")
    expect(page.locator("#said")).to_be_focused()
    page.locator("#said").press_sequentially("−99")
    table.press("Check")
    expect(table.messages).to_contain_text("Not −99")
    table.assert_suits(sizes)
    for url in (*(f"count/{slug}" for slug in (*SKILLS, "countdown")), "lesson/decks-left"):
        page.goto(f"/learn/{url}/")
        table.assert_suits(sizes)
    for url in ("/strategy/indices/", "/strategy/counting/", "/coach/counting/", "/review/"):
        page.goto(url)
        table.assert_suits(sizes, upright=False)


def test_the_count_waits_until_it_is_asked_for_and_totals_can_be_hidden(sit):
    table = sit("casino", top="5S KH 2D 3C 4S")
    table.choose(display="hidden", nototals=True)
    table.press("Deal")
    shown = table.page.locator("#count")
    expect(shown).to_have_text("Count Show", use_inner_text=True)
    shown.click()
    expect(shown).to_have_text("Count +3 True 0", use_inner_text=True)
    table.press("Hit")
    expect(shown).to_have_text("Count Show", use_inner_text=True)
    expect(table.page.locator(".points:visible")).to_have_count(0)
    expect(table.page.get_by_role("status")).to_have_text("Player: Four of spades.")


def test_the_plan_follows_each_edit_and_can_be_practised(sit):
    page = sit().page
    page.goto("/strategy/counting/")
    before = page.locator("#win").inner_text()
    page.get_by_label("Bet at +6 or more").fill("200")
    expect(page.locator("#win")).not_to_have_text(before)
    assert float(page.locator("#win").inner_text()) > float(before) > 0
    page.get_by_role("link", name="Game:").click()
    page.get_by_role("button", name="Las Vegas 6:5").click()
    expect(page.locator("#glance h2")).to_have_text("This game can't be beaten")
    page.reload()
    for tab in ("Hi-Lo", "Planner"):
        page.get_by_role("link", name=tab, exact=True).click()
    page.get_by_label("Bankroll").press("Enter")
    page.get_by_role("button", name="Practise this").click()
    expect(page).to_have_url(re.compile("/room/"))
    expect(page.locator("#felt")).to_contain_text("Blackjack pays 6 to 5")
    expect(page.locator(".your-ramp")).to_contain_text("200")
    page.goto("/strategy/")
    page.get_by_role("link", name="Planner").click()
    page.get_by_label("Bankroll").fill("777")
    expect(page).to_have_url(re.compile("bet6=200.*bankroll=777"))
    page.get_by_role("link", name="Sign in").click()
    expect(page).to_have_url(re.compile("next=.*bankroll%3D777"))


def test_a_spread_fills_in_the_bets_and_the_address_holds_the_plan(sit):
    page = sit().page
    page.goto("/strategy/counting/")
    top, spread = page.get_by_label("Bet at +6 or more"), page.get_by_label("Spread")
    page.get_by_label("Share of the shoe dealt").select_option(label="83%, 1.02 decks cut off")
    expect(page.locator(".game-name b")).to_have_text("Custom")
    spread.fill("1")
    expect(page.locator("#glance")).to_contain_text("No ramp within that spread wins")
    spread.fill("16")
    expect(top).not_to_have_value("100")
    expect(page).to_have_url(re.compile("spread=16"))
    answer, chosen = page.locator("#glance").inner_text(), top.input_value()
    page.reload()
    assert (page.locator("#glance").inner_text(), top.input_value()) == (answer, chosen)
    top.fill("90")
    spread.fill("16")
    expect(top).to_have_value(chosen)
    spread.fill("")
    expect(top).to_have_value("90")
    spread.fill("16")
    top.fill("lots")
    expect(top).to_have_attribute("aria-invalid", "true")
    expect(spread).to_have_value("")


def test_a_plan_prints_as_one_card(sit):
    page = sit().page
    page.goto("/strategy/counting/?decks=1&sit_out=-2")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
    page.emulate_media(media="print")
    for words in ("Dealer stands on soft 17", "Sit out at −2 or less", "Insurance: insure at"):
        expect(page.locator(".printed")).to_contain_text(words, use_inner_text=True)
    expect(page.locator("#plan")).to_be_hidden()


def test_a_deck_counted_down_by_keyboard(sit):
    table = sit()
    page, count = table.page, 0
    page.goto("/learn/count/countdown/")
    table.key("Enter")
    expect(page.locator("[data-early]")).to_have_count(0)
    for turned in range(51):
        if turned == 20:
            page.reload()
            expect(page.locator("#asking")).to_have_text("Card 21 of 51")
            expect(page.locator("[data-early]")).to_have_count(0)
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
    expect(page.locator(".indices li:visible")).to_have_count(6)
    listed = page.request.get(page.url, headers={"Accept": "application/json"}).json()["indices"]
    page.emulate_media(media="print")
    rules = {(index["hand"], index["dealer"], *index["unless"]) for index in listed}
    assert page.locator(".indices li:visible").count() == 1 + len(rules) > 100
    expect(page.get_by_text("Dealer stands on soft 17")).to_be_visible()
