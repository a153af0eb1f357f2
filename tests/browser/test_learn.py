"""The course, the drill and the test, in Chromium."""

import re

from playwright.sync_api import expect

from blackjack.rules import CASINO
from game.wording import ACTIONS
from learn.lessons import COUNTING, course
from tests.support.student import right_play, wrong_play

PHONE = (390, 844)


def choose(table, value):
    table._answered(table.page.locator(f'#moves button[value="{value}"]').click)


def play_for(table, right=True):
    *player, dealer = re.findall("..", table.page.locator("[name=asked]").input_value())
    return (right_play if right else wrong_play)(CASINO, player, dealer)


def assert_all_of_the_message_shows(table):
    assert table.messages.evaluate("middle => middle.scrollHeight - middle.clientHeight") <= 1


def test_the_first_lesson_by_touch_from_the_table(sit):
    table, lesson = sit(size=PHONE, has_touch=True), course()[0]
    page = table.page
    page.get_by_role("link", name="New here? Learn to play").tap()
    page.get_by_role("link", name="Start the lesson").tap()
    for step in lesson.steps:
        for answer in step.answers:
            choose(table, answer)
        if step.draws:
            expect(table.messages).to_contain_text("the 10 chips beside your cards")
            expect(page.locator(".player .stake")).to_be_visible()
        if step is not lesson.steps[-1]:
            table.press("Next")
    table.button("Finish the lesson").tap()
    expect(page.locator(".course .done")).to_have_text(re.compile(lesson.title))
    expect(page.get_by_role("status")).to_contain_text("You finished")
    expect(page.locator("#streak")).to_have_text("1 day")


def test_each_step_of_each_lesson_fits_a_phone(sit):
    table = sit(size=PHONE, has_touch=True)
    page = table.page
    for lesson in course() + course(COUNTING):
        page.goto(f"/learn/lesson/{lesson.slug}/")
        for step in lesson.steps:
            table.hurry(f'#moves button:not([data-off], [value="{step.answers[0]}"]) >> nth=0')
            expect(page.locator(".middle")).to_contain_text("Try again")
            assert_all_of_the_message_shows(table)
            table.hurry(*(f'#moves button[value="{answer}"]' for answer in step.answers))
            expect(page.locator(".middle")).to_contain_text("✓ Right")
            table.assert_fits()
            if step is not lesson.steps[-1]:
                table.hurry("#onward")
        expect(table.button("Finish the lesson")).to_be_visible()


def test_every_kind_of_screen_fits(sit):
    table = sit()
    page = table.page
    for place in (
        "cards/?at=3&action=stay",
        "splitting/?at=4&done=3",
        "tables/?at=3",
        "manners/?at=3",
    ):
        page.goto(f"/learn/lesson/{place}")
        table.assert_suits()
    page.goto("/learn/drill/?cell=soft-18-3")
    for right in (True, False):
        choose(table, play_for(table, right))
        table.assert_suits()
    for url in ("/learn/", "/learn/map/", "/learn/table/", "/offline/", "/learn/test/"):
        page.goto(url)
        table.assert_suits(upright=False)
    table.button("Start the test").click()
    expect(page.locator("#felt")).to_be_visible()
    table.assert_suits()


def test_the_drill_by_keyboard_and_screen_reader_at_one_round_trip_an_answer(sit):
    table = sit(reduced_motion="no-preference")
    page, said = table.page, table.page.get_by_role("status")
    page.goto("/learn/drill/?cell=hard-13-2")
    table.key("S")
    expect(said).to_have_text(
        re.compile(
            r"Right\. Last hand: hard 13 against 2, stand\. Dealer: \w+ of \w+\. Player: .*Total"
        )
    )
    expect(page.locator("#moves")).to_be_focused()
    right = ACTIONS[play_for(table)].name
    table.key(ACTIONS[play_for(table, right=False)].key)
    expect(said).to_contain_text(f"{right}, not ")
    expect(table.button("Next hand")).to_be_focused()
    table.key("Enter")
    expect(said).to_contain_text("Player: ")
    assert [r.method for r in table.requests if r.resource_type == "fetch"] == ["POST", "POST"]


def test_a_double_tap_answers_once_and_does_not_skip_the_reason(sit):
    table = sit(size=PHONE, has_touch=True)
    table.page.goto("/learn/drill/?cell=hard-13-2")
    table.button("Hit").click(trial=True)
    box = table.box("#hit")
    for _ in range(2):
        table.page.touchscreen.tap(box["x"] + 20, box["bottom"] - 10)
        expect(table.messages).to_contain_text("Stand, not hit")
    table.button("Next hand").click(trial=True)
    expect(table.messages).to_contain_text("Stand, not hit")
    assert table.posts == ["drill"]


def test_a_second_tab_and_a_lost_connection(sit):
    table = sit()
    page = table.page
    page.goto("/learn/drill/?cell=hard-13-2")
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_role("button", name="Stand").click()
    expect(other.locator(".top")).to_contain_text("1 of 100")
    table.press("Hit")
    expect(page.get_by_role("alert")).to_contain_text("no longer open")
    expect(page.locator(".top")).to_contain_text("1 of 100")
    page.context.set_offline(True)
    table.button("Hit").click()
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    page.context.set_offline(False)
    table.press("Try again")
    choose(table, play_for(table))
    expect(page.locator(".top")).to_contain_text("2 of 100")


def test_a_reload_keeps_a_lessons_place_and_back_leaves_it(sit):
    table = sit()
    page = table.page
    page.goto("/learn/")
    page.get_by_role("link", name="Start the lesson").click()
    table.key("s", "Enter")
    page.reload()
    expect(page.locator(".top")).to_contain_text("Step 2 of 6")
    page.go_back()
    expect(page.get_by_role("heading", name="Learn", exact=True)).to_be_visible()


def test_the_test_from_the_start_to_the_drill_of_its_misses(sit):
    table = sit(size=PHONE)
    page = table.page
    page.goto("/learn/test/")
    table.button("Start the test").click()
    for number in range(1, 51):
        if number == 20:
            page.reload()
        expect(page.locator(".top")).to_contain_text(f"Hand {number} of 50")
        expect(page.locator(".points:visible")).to_have_count(0)
        page.locator(f"#{play_for(table, right=number > 2)}").dispatch_event("click")
    expect(page.get_by_role("heading", name="Ready for a real table")).to_be_visible()
    table.assert_fits(upright=False)
    table.assert_accessible()
    page.get_by_role("link", name="Drill the misses").click()
    expect(page.get_by_role("heading", name="Your test's misses")).to_be_visible()


def test_a_cell_of_the_map_opens_its_drill(sit):
    page = sit(size=PHONE, has_touch=True).page
    page.goto("/learn/map/")
    page.get_by_role("link", name="Soft 18 against 9: not asked yet").tap()
    expect(page.locator(".points b")).to_have_text(["9", "soft 18"])


def test_without_javascript(sit):
    table = sit(java_script_enabled=False)
    page = table.page
    page.goto("/learn/lesson/cards/?at=5")
    for name in ("15", "Finish the lesson"):
        table.button(name).click()
    expect(page.get_by_role("heading", name="The dealer's rule")).to_be_visible()
    page.goto("/learn/drill/?cell=hard-13-2")
    table.button("Hit").click()
    expect(table.messages).to_contain_text("Stand, not hit")
    table.button("Next hand").click()
    expect(table.messages).to_contain_text("What is the right play?")
