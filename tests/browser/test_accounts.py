"""Accounts and progress, as a person uses them."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.support.player import PASSWORD


@pytest.fixture
def name():
    """The site is shared with other tests."""
    return f"Ada {secrets.token_hex(4)}"


def fill(table, **values):
    for label, value in values.items():
        table.page.get_by_label(label.replace("_", " "), exact=True).fill(value)


def sign_up(table, name):
    """Gives the recovery code."""
    table.page.get_by_role("link", name="Sign in").click()
    table.page.get_by_role("link", name="Create an account").click()
    fill(table, Name=name, Password=PASSWORD)
    table.button("Create account").dblclick()
    code = table.page.locator("#code").inner_text()
    table.page.get_by_role("link", name="I have saved it").click()
    return code


def sign_in(table, name):
    table.page.get_by_role("link", name="Sign in").click()
    fill(table, Name=name, Password=PASSWORD)
    table.button("Sign in").dblclick()
    expect(table.page.get_by_role("status")).to_contain_text("progress was added")
    table.page.get_by_role("link", name="Back to the table").click()
    expect(table.page.locator("#felt")).to_be_visible()


def test_two_devices_share_a_shoe_and_neither_calls_that_a_failure(sit, name):
    phone, laptop = sit("casino", size=(390, 844)), sit("casino")
    phone.play()
    phone.choose(speed="Fast")
    sign_up(phone, name)
    laptop.play()
    sign_in(laptop, name)
    expect(laptop.page.locator("#bank b")).to_have_text(phone.page.locator("#bank b").inner_text())
    expect(laptop.page.locator("#speed")).to_have_value("Fast")
    expect(laptop.page.locator("#sound")).not_to_be_checked()
    with phone.page.expect_response("**/settings/"):
        phone.choose(sound=True)
    laptop.page.reload()
    expect(laptop.page.locator("#sound")).to_be_checked()

    laptop.play()
    phone.press("Deal again")
    expect(phone.page.get_by_role("alert")).to_contain_text("moved on")
    phone.play()
    phone.new_shoe()
    laptop.page.reload()
    for device in (phone, laptop):
        expect(device.mark).to_have_text("?")
        expect(device.see_check()).to_contain_text("can't confirm")
        expect(device.page.locator("#findings")).to_contain_text("nother device")
    laptop.page.goto("/review/")
    expect(laptop.page.locator(".rounds li")).to_have_count(4)


def test_a_table_that_was_signed_out_elsewhere_shows_it(sit, name):
    table = sit("casino", top="KH 7C 0S QD")
    table.play()
    sign_up(table, name)
    expect(table.page.locator(".whose")).to_contain_text("1 won")
    tab = table.page.context.new_page()
    tab.goto("/account/")
    tab.get_by_role("button", name="Sign out").click()
    expect(tab.get_by_role("status")).to_have_text("You are signed out.")
    table.press("Deal again")
    expect(table.page.get_by_role("link", name="Sign in")).to_be_visible()
    expect(table.page.locator(".whose")).to_contain_text("0 won")


def test_a_drill_that_was_signed_out_in_another_tab_leads_to_signing_in(sit, name):
    table = sit("casino", size=(375, 667))
    page = table.page
    sign_up(table, name)
    page.goto("/learn/drill/")
    question = page.locator("[name=asked]").input_value()
    tab = page.context.new_page()
    tab.goto("/account/")
    tab.get_by_role("button", name="Sign out").click()
    expect(tab.get_by_role("status")).to_have_text("You are signed out.")
    table.button("Hit").click()
    expect(page.get_by_role("alert")).to_contain_text("You were signed out")
    table.assert_fits(upright=False)
    table.assert_accessible()
    fill(table, Name=name, Password=PASSWORD)
    table.button("Sign in").click()
    expect(page.get_by_role("heading", name="Learn", exact=True)).to_be_visible()
    page.goto("/learn/drill/")
    expect(page.locator("[name=asked]")).to_have_value(question)


@pytest.mark.parametrize("merge", [True, False])
def test_without_javascript_and_with_the_box_unticked(sit, name, merge):
    sign_up(sit("casino", top="KH 7C 0S QD"), name)
    guest = sit("casino", top="KH 7C 0S QD", java_script_enabled=False)
    guest.button("Deal").click()
    guest.page.get_by_role("link", name="Sign in").click()
    guest.page.get_by_label("Add this browser's progress").set_checked(merge)
    for password in ("a wrong guess", PASSWORD):
        expect(guest.page.get_by_label("Add this browser's progress")).to_be_checked(checked=merge)
        fill(guest, Name=name, Password=password)
        guest.button("Sign in").click()
    guest.page.get_by_role("link", name="Review").click()
    expect(guest.page.locator(".rounds li")).to_have_count(int(merge))


@pytest.mark.parametrize("merge", [True, False])
def test_a_guests_sound_enters_the_account_only_with_the_box_ticked(sit, name, merge):
    own, guest = sit("casino"), sit("casino")
    sign_up(own, name)
    guest.choose(sound=True)
    guest.play()
    guest.page.get_by_role("link", name="Sign in").click()
    guest.page.get_by_label("Add this browser's progress").set_checked(merge)
    fill(guest, Name=name, Password=PASSWORD)
    guest.button("Sign in").click()
    guest.page.get_by_role("link", name="Back to the table").click()
    own.page.goto("/table/casino/")
    for device in (guest, own):
        expect(device.page.locator("#sound")).to_be_checked(checked=merge)


def test_each_account_page_fits_a_small_phone_and_suits_a_password_manager(sit, name):
    table = sit("casino", size=(320, 568))
    page, code = table.page, sign_up(table, name)

    def check(url, *autocomplete):
        if url:
            page.goto(f"/account/{url}")
        table.assert_fits(upright=False)
        table.assert_accessible()
        fields = page.locator("input[autocomplete]").all()
        assert tuple(field.get_attribute("autocomplete") for field in fields) == autocomplete

    check("password/", "username", "current-password", "new-password")
    check("delete/", "username", "current-password")
    check("?")
    table.button("Sign out").click()
    page.goto("/table/casino/")
    table.play()
    check("signup/", "username", "new-password")
    check("login/", "username", "current-password")
    check("recover/", "username", "off", "new-password")
    fill(table, Name=name, Recovery_code=code, New_password="never split tens")
    table.button("Show new password").click()
    expect(page.get_by_label("New password", exact=True)).to_have_attribute("type", "text")
    table.button("Reset password").click()
    expect(page).to_have_url("/account/")
    check("")
    page.reload()
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def test_filtering_by_the_players_clock_and_sharing_a_round(sit):
    options = {
        "timezone_id": "Asia/Kathmandu",
        "permissions": ["clipboard-read", "clipboard-write"],
    }
    table = sit("casino", top="KH 7C 0S QD 5D KD 7D 0C QS", size=(375, 667), **options)
    page = table.page
    table.press("Deal", "Hit", "Deal again", "Stand")
    page.context.clear_cookies(name="zone")
    page.get_by_role("link", name="Review", exact=True).first.click()
    time = page.locator("time").first
    expect(time).not_to_contain_text("UTC")
    local = time.evaluate("time => new Date(time.dateTime).toTimeString().slice(0, 5)")
    expect(time).to_contain_text(local)
    page.get_by_label("Show").select_option("Mistakes only")
    table.button("Filter").click()
    expect(page.locator(".rounds li")).to_have_count(1)
    page.locator(".rounds a").click()
    table.button("Make a public link").click()
    table.button("Copy link").click()
    expect(table.button("Copied")).to_be_visible()
    friend = sit(top="", size=(375, 667))
    friend.page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(friend.page.get_by_text("Blunder")).to_be_visible()
    for each in (table, friend):
        each.assert_fits(upright=False)
        each.assert_accessible()
    table.button("Make it private").click()
    expect(table.button("Make a public link")).to_be_visible()
    assert friend.page.reload().status == 404
