"""The admin's rounds, on a phone in dark mode."""

MAKE_OWNER = "User.objects.create_superuser('owner', password='open sesame')"


def test_cards_are_on_the_screen_and_an_empty_day_has_no_bar(sit, stacked_site):
    table = sit("casino", top="6D 0C 8S 8H 3D 0H KD 9C", size=(360, 640), color_scheme="dark")
    table.press("Deal", "Split", "Double", "Stand")
    assert stacked_site.manage("shell", "-c", MAKE_OWNER).returncode == 0
    page = table.page
    page.goto("/admin/scores/round/")
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill("open sesame")
    table.button("Log in").click()
    page.wait_for_selector("#result_list")
    cards = page.locator("#result_list .card")
    edges = cards.evaluate_all("all => all.map(card => card.getBoundingClientRect().right)")
    assert len(edges) >= 11
    assert 0 < min(edges) <= max(edges) <= 360
    page.locator("#action-toggle").check()

    page.goto("/admin/scores/round/overview/")
    empty_day = page.locator("progress[value='0']").first
    empty_day.scroll_into_view_if_needed()
    box = empty_day.bounding_box()
    drawn = page.screenshot(clip=box)
    empty_day.evaluate("bar => bar.style.visibility = 'hidden'")
    assert page.screenshot(clip=box) == drawn
