"""An evening with friends, in Chromium."""

import copy
import json
import re

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from tests.browser.table import AUDITED

PHONE = (390, 844)
JSON = {"Accept": "application/json"}
# The dealer has 17, the host 19 and the friend 16.
TOP = "KH 7C 0S 0D 9D 6S 4H"


def host(sit, **options):
    table = sit("casino", **options)
    table.tap(".game-name")
    table.page.get_by_role("button", name="Play with friends").click()
    expect(table.page.locator("#waiting")).to_have_text("Place your bet")
    return table


def join(sit, hosts, name="Bo", **options):
    table = sit("casino", **options)
    table.page.goto(hosts.page.url)
    table.page.get_by_label("Your name").fill(name)
    table.button("Sit down").click()
    expect(table.page.locator("#deal")).to_be_visible()
    return table


def press(table, selector):
    """Once it is on offer, and until the room has answered."""
    expect(table.page.locator(f"{selector}:not([data-off])")).to_be_visible()
    step = table.page.locator("#shared").get_attribute("data-step")
    table.page.locator(selector).dispatch_event("click")
    expect(table.page.locator("#shared")).not_to_have_attribute("data-step", step)


def play_round(table):
    press(table, "#deal")
    while not table.page.locator("#deal").count():
        press(table, "#decline" if table.page.locator("#decline").count() else "#stay")


def test_two_friends_see_one_table_and_are_told_their_turns(sit):
    ada = host(sit, top=TOP, size=PHONE)
    bo = join(sit, ada, top=TOP)
    press(ada, "#deal")
    expect(ada.page.locator("#status")).to_have_text(re.compile(r"Waiting for Bo\s+\d+ s"))
    press(bo, "#deal")
    expect(ada.page).to_have_title(re.compile("Your turn"))
    expect(ada.page.get_by_role("status")).to_contain_text(
        "Bo: Ten of diamonds, Six of spades. Total 16. Your turn."
    )
    expect(bo.page.locator("#waiting")).to_have_text("Host's turn")
    assert bo.cards("Host") == ada.cards("Player") == ["Ten of spades", "Nine of diamonds"]
    ada.page.keyboard.press("s")
    bo.page.reload()
    press(bo, "#hit"), press(bo, "#stay")
    for table in (ada, bo):
        expect(table.messages).to_contain_text("You win 10")
        expect(table.page.locator(".whose")).to_have_text("Host +10 · Bo +10")


def test_a_neighbours_move_swallows_no_press_and_no_half_typed_bet(sit):
    ada = host(sit, top="AH 7C 0S 0D 9D 6S", reduced_motion="no-preference")
    ada.page.get_by_label("Bet", exact=True).click()
    ada.page.keyboard.type("3")
    bo = join(sit, ada, top="AH 7C 0S 0D 9D 6S")
    press(bo, "#deal")
    expect(ada.page.locator("#who-1")).to_contain_text("Bets 10")
    ada.page.keyboard.type("5")
    ada.page.keyboard.press("Enter")
    expect(ada.page.locator(".own .amount")).to_contain_text("35")
    press(bo, "#decline")
    ada.button("Decline").click()
    expect(ada.page.locator("#waiting")).to_have_text("Your turn")


def test_a_network_blip_loses_no_seat_and_a_hidden_tab_holds_no_connection(sit):
    ada = host(sit, top=TOP)
    ada.page.context.set_offline(True)
    ada.page.evaluate("window.dispatchEvent(new Event('online'))")
    expect(ada.page.get_by_role("alert")).to_contain_text("Your seat is kept")
    bo = join(sit, ada, top=TOP)
    ada.page.context.set_offline(False)
    expect(ada.page.locator("#who-1")).to_contain_text("Bo")
    expect(ada.page.get_by_role("alert")).to_have_count(0)

    ada.page.context.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
    tabs = [ada.page.context.new_page() for _ in range(7)]
    for tab in tabs:
        tab.goto(ada.page.url, timeout=10_000)
    press(ada, "#deal"), press(bo, "#deal")
    expect(tabs[-1]).to_have_title(re.compile("Your turn"))


def test_a_guest_is_told_of_new_rules_and_of_losing_the_seat(sit):
    ada = host(sit)
    bo = join(sit, ada, top=TOP)
    token = next(c["value"] for c in ada.page.context.cookies() if c["name"] == "csrftoken")
    for path, fields, told in (
        ("rules", {"decks": 2}, "The host changed the game"),
        ("remove", {"seat": 1}, "You no longer have a seat"),
    ):
        step = ada.page.request.get(ada.page.url, headers=JSON).json()["step"]
        form = fields | {"step": step, "csrfmiddlewaretoken": token}
        ada.page.request.post(f"{ada.page.url}{path}/", form=form)
        expect(bo.messages).to_contain_text(told)


def test_a_guests_new_setting_outlasts_a_neighbours_move(sit):
    ada = host(sit)
    ada.choose(display="shown")
    join(sit, ada)
    expect(ada.page.locator("#who-1")).to_contain_text("Bo")
    assert ada.page.locator("#count").count() == 1


def test_a_full_table_for_one_counter(sit):
    table = host(sit, top="9H 7C 8S 8H 0C 0D 5S 2S 3S 8D 8C 9S 9D 5H 2H 3H", size=PHONE)
    table.assert_suits(AUDITED)
    table.button("Fill with bots").click()
    expect(table.page.locator(".seat")).to_have_count(7)
    table.choose(coach=True, display="shown")
    press(table, "#deal")
    expect(table.page.locator("#count")).to_contain_text("Count +4")
    table.assert_suits([(375, 667), PHONE, (844, 390), (1280, 720)])
    table.press("Hint")
    expect(table.page.get_by_role("region", name="Hint")).to_contain_text("Split")
    press(table, "#stay")
    expect(table.messages).to_contain_text("splitting was better")
    press(table, "#pass")
    expect(table.page.locator(".own .slot")).to_have_count(0)
    table.page.get_by_role("link", name="Room").click()
    table.assert_suits(AUDITED)


@pytest.mark.parametrize(
    "top",
    [
        pytest.param(
            "9H 7C 0S 2H 3C 0D 5S 2S 4D 9D 3D 2C 6C 9S 4H 8H 2D 4C 3H 7D AD 5H 2C 5D 9C 7H 3S 0H",
            id="long hands",
        ),
        pytest.param(
            "9H 7C 0S 8H 0C 0D 8D 2S 3S 9D 8S 4C 3D 8C 9S 5H 8H 5C 4D 3C 7D 6S 5D 2H 9C 3H 4H 0H "
            "4S KD 6D 2D 7S 5S",
            id="splits",
        ),
    ],
)
def test_six_neighbours_and_the_result_are_in_view_on_any_phone(sit, top):
    table = host(sit, top=top, size=PHONE)
    table.button("Fill with bots").click()
    expect(table.page.locator(".seat")).to_have_count(7)
    play_round(table)
    assert table.page.locator(".others .card").count() >= 22
    hidden = "e => Math.max(e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth)"
    overlaps = """cards => cards.map(card => card.getBoundingClientRect()).filter((a, i, all) =>
        all.slice(i + 1).some(b => a.left < b.right && b.left < a.right
            && a.top < b.bottom && b.top < a.bottom)).length"""
    for size in [(360, 640), (375, 553), (375, 667), PHONE, (667, 375), (844, 390)]:
        table.page.set_viewport_size({"width": size[0], "height": size[1]})
        for part in (".others", ".middle"):
            assert table.page.locator(part).evaluate(hidden) == 0, (size, part)
        assert table.page.locator(".others .card").evaluate_all(overlaps) == 0, size


def test_a_full_table_has_spot_checks(sit):
    table = host(sit, size=PHONE)
    page = table.page
    table.button("Fill with bots").click()
    expect(page.locator(".seat")).to_have_count(7)
    table.choose(display="shown", checks=True)
    while not page.locator("#said").count():
        play_round(table)
    page.locator("#said").fill(str(page.request.get(f"{page.url}count/").json()["running"]))
    page.keyboard.press("Enter")
    expect(table.messages).to_contain_text("Right")
    press(table, "#deal")


@pytest.fixture
def finished(sit):
    """A page whose room has finished a shoe, with the notes that its browser took."""
    table = host(sit)
    table.button("Fill with bots").click()
    expect(table.page.locator(".seat")).to_have_count(7)
    while not table.page.locator("#felt").get_attribute("data-proof"):
        play_round(table)
    return table


def test_a_shoe_is_verified_and_no_change_to_its_log_passes(finished):
    page = finished.page
    expect(finished.mark).to_have_text("✓")
    notes = page.evaluate("JSON.parse(localStorage['room shoes 1'])[0]")
    proof = json.loads(page.locator("#felt").get_attribute("data-proof"))
    played = next(entry for entry in proof["log"] if [0, "stay"] in entry["moves"])
    own_nets = [notes["rounds"][entry["round"]]["seats"][-1][2] for entry in proof["log"]]
    decided = next(number for number, net in enumerate(own_nets) if net)
    changes = {
        "none": lambda p: None,
        "secret": lambda p: p.update(server_seed="0" * 64),
        "seeds": lambda p: p.update(seeds=["another"]),
        "a round": lambda p: p["log"].pop(0),
        "the last round": lambda p: p["log"].pop(),
        "a bet": lambda p: p["log"][decided]["bets"].__setitem__(0, 11),
        "a move": lambda p: p["log"][proof["log"].index(played)]["moves"].remove([0, "stay"]),
    }
    audit = "async ([url, notes, proof]) => (await (await import(url)).audit(notes, proof)).kind"
    for name, change in changes.items():
        change(changed := copy.deepcopy(proof))
        kind = page.evaluate(audit, [static("js/fairness/room.js"), notes, changed])
        assert kind == ("pass" if name == "none" else "fail"), name
    alone = page.evaluate(audit, [static("js/fairness/room.js"), notes | {"people": 0}, proof])
    assert (notes["people"], alone) == (1, "unknown")
    page.goto("/review/")
    page.locator(".rounds a").first.click()
    page.get_by_role("link", name="Check the shuffle").click()
    expect(page.locator("#verdict")).to_contain_text("The cards match the seeds")


def test_a_rooms_first_load_is_under_80_kb(sit):
    visitor = sit("casino")
    url = host(sit).page.url
    with visitor.page.context.browser.new_context() as context:
        page, done = context.new_page(), []
        page.on("requestfinished", lambda request: done.append(request))
        page.goto(url)
        page.wait_for_timeout(500)
        sizes = [request.sizes() for request in done]
    assert (
        30_000
        < sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
        < 80_000
    )
