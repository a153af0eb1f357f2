import pytest
from playwright.sync_api import expect

MOVING = {"reduced_motion": "no-preference"}
# Note each different thing that the table shows, and each card that sets off from the deck.
WATCH = """() => {
  window.seen = []; window.flights = []; window.moved = [];
  const text = (s) => document.querySelector(s)?.textContent.trim();
  new MutationObserver(() => {
    const now = [document.querySelectorAll(".dealer .slot").length, text(".dealer .points b"),
      !!document.querySelector("#deal"), text("#tally"), text("#bank b")];
    if (String(now) !== String(seen.at(-1))) seen.push(now);
  }).observe(document.body, {subtree: true, childList: true, attributes: true});
  const {animate} = Element.prototype;
  Element.prototype.animate = function (frames, options) {
    moved.push(this.className);
    if (frames.transform?.[0].includes("rotate")) flights.push(this.parentNode.dataset.place);
    return animate.call(this, frames, options);
  };
}"""


def test_cards_come_one_at_a_time_and_the_result_waits_for_the_last(sit):
    table = sit("casino", top="2H 3C 0S 8D 4H 5D KC", **MOVING)
    table.page.evaluate(WATCH)
    table.press("Deal")
    assert table.page.evaluate("flights.splice(0)") == ["0", "1", "2", "3"]
    table.page.evaluate("seen.length = 0")
    tally = table.tally.inner_text()
    table.press("Stand")
    assert table.page.evaluate("flights") == ["4", "5", "6"]
    seen = table.page.evaluate("seen")
    during, end = seen[:8], seen[-1]
    assert [(cards, points) for cards, points, *_ in during] == [
        (2, "2"), (2, "5"), (3, "5"), (3, "9"), (4, "9"), (4, "14"), (5, "14"), (5, "24"),
    ]  # fmt: skip
    assert all(rest == [False, tally, "990"] for _, _, *rest in during)
    assert (end[2], end[3] != tally, end[4]) == (True, True, "1010")


def test_the_instant_speed_moves_nothing_and_is_remembered(sit):
    table = sit("casino", top="2H 3C 0S 8D", **MOVING)
    table.choose(speed="Instant")
    table.page.reload()
    expect(table.page.locator("#speed")).to_have_value("Instant")
    table.page.evaluate(WATCH)
    table.play()
    assert table.page.evaluate("[flights, moved]") == [[], []]


def test_the_chips_double_split_are_paid_and_are_swept_away(sit):
    table = sit("casino", top="6H 0C 8S 8D 3C 0H 8C 2D", **MOVING)
    table.page.evaluate(WATCH)
    table.press("Deal", "Split", "Double")
    expect(table.page.locator(".stake").first.locator(".chip")).to_have_count(4)
    table.press("Stand")
    expect(table.page.locator(".stake:visible")).to_have_class(["stake next"])
    trips = [name for name in table.page.evaluate("moved") if name.startswith("sta")]
    assert trips[:4] == ["stack", "stack more", "stack paid", "stake"]


def frozen(table):
    session = table.page.context.new_cdp_session(table.page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})


def test_the_buttons_tell_nothing_of_a_card_that_is_face_down(sit):
    looks = """() => [...document.querySelectorAll(".controls button, .tools button")].map(b =>
      [b.id, ...["cursor", "pointerEvents", "opacity"].map(name => getComputedStyle(b)[name])])"""
    seen = []
    for card in ("2H", "KH"):
        table = sit("casino", top=f"KH 7C 0S 6D {card}", **MOVING)
        table.press("Deal")
        frozen(table)
        table.button("Hit").click()
        expect(table.page.locator(".dealing")).to_be_visible()
        seen.append(table.page.evaluate(looks))
    assert seen[0] == seen[1]


def test_insurance_is_offered_only_once_the_ace_has_turned(sit):
    table = sit("casino", top="AH 7C 0S 6D", **MOVING)
    frozen(table)
    table.button("Deal").click()
    expect(table.page.locator(".dealing")).to_be_visible()
    expect(table.button("Insure")).to_have_count(0)
    expect(table.messages.get_by_text("Insurance?")).to_be_hidden()
    table.page.keyboard.press("i")
    expect(table.button("Insure")).to_be_visible()
    assert table.posts == ["deal"]


@pytest.mark.parametrize("name", ["classic", "casino"])
def test_a_press_just_as_the_last_card_lands_leaves_the_result_showing(sit, name):
    table = sit(name, top="KH 7C 0S QD")
    table.page.clock.install()
    table.press("Deal")
    table.page.clock.pause_at(table.page.evaluate("Date.now() / 1000") + 5)
    table.key("s")
    table.page.keyboard.press("Enter")
    for control in table.page.locator("#deal, #between a, [data-chip='25']").all():
        control.click(force=True)
    assert table.posts == ["deal", "stay"]
    assert table.page.url.endswith(f"/table/{name}/")
    table.page.clock.resume()
    table.play()
    assert table.page.locator(".stake:not(.next)").all_text_contents() in ([], ["Bet 10"])


def test_reduced_motion_moves_nothing(sit):
    table = sit(top="2H 3C 0S 8D")
    table.page.evaluate(WATCH)
    table.press("Deal", "Stay")
    assert table.page.evaluate("flights") == []


def test_a_press_during_the_deal_finishes_it_and_plays_nothing(sit):
    table = sit(top="2H 3C 0S 2D", **MOVING)
    # Time stands still, so only a press can bring the cards in.
    frozen(table)
    table.button("Deal").click()
    expect(table.page.locator(".dealing")).to_be_visible()
    table.page.keyboard.press("h")
    expect(table.points("Player")).to_have_text("Player points: 12")
    table.button("Stay").click()
    expect(table.page.locator(".dealing")).to_be_visible()
    table.page.mouse.click(640, 360)
    expect(table.dialog).to_be_visible()
    assert table.posts == ["deal", "stay"]


def test_a_double_click_plays_once(sit):
    table = sit(top="KH 7C 2S 2D 2H")
    table.press("Deal")
    table.button("Hit me").dblclick(delay=120)
    expect(table.points("Player")).to_have_text("Player points: 6")
    table.press("Stay")
    assert table.posts == ["deal", "hit", "stay"]
