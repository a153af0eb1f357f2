from playwright.sync_api import expect

MOVING = {"reduced_motion": "no-preference"}
# Note each different thing that the table shows, and each card that sets off from the deck.
WATCH = """() => {
  window.seen = []; window.flights = [];
  const text = (s) => document.querySelector(s)?.textContent.trim();
  new MutationObserver(() => {
    const now = [document.querySelectorAll(".dealer .slot").length, text(".dealer .points b"),
      !!document.querySelector("dialog[open]"), text("#tally"), text("#bank b")];
    if (String(now) !== String(seen.at(-1))) seen.push(now);
  }).observe(document.body, {subtree: true, childList: true, attributes: true});
  const {animate} = Element.prototype;
  Element.prototype.animate = function (frames, options) {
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
    table.press("Stay")
    assert table.page.evaluate("flights") == ["4", "5", "6"]
    seen = table.page.evaluate("seen")
    during, end = seen[:8], seen[-1]
    assert [(cards, points) for cards, points, *_ in during] == [
        (2, "2"), (2, "5"), (3, "5"), (3, "9"), (4, "9"), (4, "14"), (5, "14"), (5, "24"),
    ]  # fmt: skip
    assert all(rest == [False, tally, "990"] for _, _, *rest in during)
    assert (end[2], end[3] != tally, end[4]) == (True, True, "1010")


def test_reduced_motion_moves_nothing(sit):
    table = sit(top="2H 3C 0S 8D")
    table.page.evaluate(WATCH)
    table.press("Deal", "Stay")
    assert table.page.evaluate("flights") == []


def test_a_press_during_the_deal_finishes_it_and_plays_nothing(sit):
    table = sit(top="2H 3C 0S 2D", **MOVING)
    # Time stands still, so only a press can bring the cards in.
    session = table.page.context.new_cdp_session(table.page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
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
