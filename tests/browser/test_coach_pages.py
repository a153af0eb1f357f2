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
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.emulate_media(media="print")
    expect(page.get_by_role("table")).to_have_count(3)
    assert page.pdf().count(b"/Type /Page\n") == 1


def test_from_a_mistake_to_trying_it_again(sit):
    table = sit(top="KH 7C 0S QD 5D")
    table.press("Deal", "Hit me")
    table.dialog.get_by_role("link", name="Review").click()
    expect(table.page.get_by_text("Blunder")).to_be_visible()
    table.page.get_by_role("link", name="All your rounds").click()
    table.page.get_by_role("link", name="Try again").click()
    table.button("Stay").click()
    expect(table.page.get_by_role("heading", name="That's it")).to_be_visible()
