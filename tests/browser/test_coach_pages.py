from playwright.sync_api import expect


def test_picking_cards_sharing_and_printing(sit):
    table = sit(permissions=["clipboard-read", "clipboard-write"])
    page = table.page
    page.goto("/odds/?table=casino")
    for name in ("A", "7", "9", "Work it out"):
        table.button(name).click()
    expect(page.get_by_role("region", name="Soft 18 against 9")).to_contain_text("Take a card")
    table.button("Copy link").click()
    expect(table.button("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("casino&player=A+7&dealer=9")
    page.emulate_media(media="print")
    expect(page.get_by_role("table")).to_have_count(3)
    expect(page.get_by_text("Dealer stands on soft 17")).to_be_visible()
    expect(page.locator(".legend").get_by_text("Your hand")).to_be_visible()
    assert page.pdf().count(b"/Type /Page\n") == 1


def test_the_pad_starts_a_new_hand_and_links_take_what_is_on_the_screen(sit):
    table = sit(permissions=["clipboard-read", "clipboard-write"])
    page = table.page
    page.goto("/odds/?table=casino&player=A7&dealer=9")
    for name in ("8", "3", "Backspace", "8", "6", "Copy link"):
        table.button(name).click()
    expect(table.button("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("casino&player=8+8&dealer=6")
    page.get_by_role("link", name="Game:").click()
    page.get_by_role("button", name="European").click()
    expect(page.get_by_role("heading", name="A pair of 8s against 6")).to_be_visible()
    expect(page.get_by_role("heading", name="European chart")).to_be_visible()


def test_from_a_games_chart_to_playing_it(sit):
    table = sit("custom", size=(375, 667))
    page = table.page
    page.get_by_role("link", name="Game:").click()
    page.get_by_text("Set each rule").click()
    page.get_by_label("Hole card").select_option("none")
    expect(page.get_by_label("Surrender")).to_have_value("none")
    page.get_by_role("link", name="See the chart").click()
    page.locator("[href*='hard-11-10']").click()
    expect(page.get_by_role("region", name="Hard 11 against 10")).to_contain_text("Hit hard")
    page.get_by_role("link", name="Close").click()
    expect(page.locator("#cell")).to_be_hidden()
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 1
    page.get_by_role("link", name="Play this game").click()
    table.press("Play Custom rules")
    expect(page.locator(".print")).to_contain_text("No hole card")


def test_from_a_mistake_to_trying_it_again(sit):
    table = sit(top="KH 7C 0S QD 5D")
    table.press("Deal", "Hit me")
    table.dialog.get_by_role("link", name="Review").click()
    expect(table.page.get_by_text("Blunder")).to_be_visible()
    table.page.get_by_role("link", name="All your rounds").click()
    table.page.get_by_role("link", name="Try again").click()
    table.button("Stand").click()
    expect(table.page.get_by_role("heading", name="That's it")).to_be_visible()


def test_a_trip_that_is_only_typed_is_kept_and_a_comparison_prints_with_its_legend(sit):
    page = sit().page
    page.goto("/strategy/")
    page.get_by_label("Hours").fill("7")
    page.get_by_label("Games to compare with").get_by_role("link", name="European").click()
    page.get_by_label("Bankroll").fill("900")
    for tab in ("Hi-Lo", "Planner", "Chart"):
        page.get_by_role("link", name=tab, exact=True).click()
    expect(page.get_by_label("Hours")).to_have_value("7")
    expect(page.get_by_label("Bankroll")).to_have_value("900")
    page.emulate_media(media="print")
    expect(page.get_by_text("Differs under European rules")).to_be_visible()
