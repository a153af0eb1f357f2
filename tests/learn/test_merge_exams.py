"""Signing in, when both sides have taken tests."""

import json

import pytest

from blackjack.rules import CASINO
from learn import merging, models
from learn.basic.spots import spots
from tests.support.player import Player
from tests.support.student import Student

pytestmark = pytest.mark.django_db
URL = "/learn/test/"
HITS = {"soft17": "hit"}


class Device(Student):
    def __init__(self, table=None):
        self.player = Player("casino")
        super().__init__(self.player.client)
        if table:
            self.client.post("/learn/table/", table)

    def join(self, own):
        own.player.sign_up()
        self.player.sign_in()

    def page(self, **rules):
        return self.client.get(URL, rules, follow=True).text


def test_each_rule_set_keeps_its_result():
    own, phone = Device(HITS), Device()
    own.take_test(misses=30)
    phone.take_test()
    phone.join(own)
    assert own.standing.result.score == 20
    assert "20 of 50 right" in own.page()
    assert f'href="{URL}?table=casino"' in own.page()
    assert "You know basic strategy" in own.page(table="casino")
    own.client.post("/learn/table/", {"decks": 6})
    assert own.standing.is_ready
    assert Student(own.client, only="misses", **HITS).state["question"]
    data = json.loads(own.client.get("/account/data.json").getvalue())["learning"]
    assert [test["rules"]["soft17"] for test in data["other_results"]] == ["stand"]


@pytest.mark.parametrize("misses", [(1, 9), (9, 1)])
def test_for_the_same_rules_the_better_score_stays(clock, misses):
    own = Device()
    own.take_test(misses[0])
    clock.wait(days=1)
    guest = Device()
    guest.take_test(misses[1])
    guest.join(own)
    assert own.standing.result.score == 49


def test_learn_shows_both_results_while_another_test_is_under_way():
    own, phone = Device(HITS), Device()
    own.take_test(misses=30)
    phone.take_test()
    phone.take_test(hands=2)
    phone.join(own)
    page = own.client.get("/learn/").text
    assert "20 of 50: not ready yet" in page
    assert "Under Casino rules you got 50 of 50. A test under Casino rules is under way." in page


def test_a_guest_who_only_picked_a_table_does_not_hide_the_accounts_pass():
    own, guest = Device(), Device(HITS)
    own.take_test()
    guest.join(own)
    assert own.standing.is_ready


def test_the_guests_table_comes_with_a_better_score_than_the_default_has():
    own, guest = Device(), Device(HITS)
    own.take_test(misses=30)
    guest.take_test()
    guest.join(own)
    assert own.standing.is_ready
    assert "20 of 50 right" in own.page(table="casino")


def test_a_test_with_answers_is_not_replaced_by_one_with_none():
    own, guest = Device(), Device()
    own.take_test(hands=0)
    guest.take_test(hands=45)
    guest.join(own)
    assert "Hand 46 of 50" in own.page()
    own.take_test(hands=5)
    assert "Take it again" in own.page()


@pytest.mark.parametrize("finished", [True, False])
def test_the_shorter_test_can_be_finished_afterwards(finished):
    own, guest = Device(), Device()
    own.take_test(hands=10)
    guest.take_test(misses=2, hands=45)
    guest.join(own)
    if finished:
        own.take_test(hands=5)
        assert "48 of 50 right" in own.page()
    else:
        for _ in range(2):
            own.client.post(URL + "abandon/")
    assert "unfinished test" in own.client.get("/learn/").text
    assert "You have answered 10 of 50" in own.page()
    own.take_test(hands=40)
    assert own.standing.result.score == 50


def test_a_paused_test_for_other_rules_is_finished_from_their_page():
    own, guest = Device(HITS), Device()
    own.take_test(hands=49)
    guest.take_test(hands=48)
    guest.join(own)
    own.take_test(hands=1)
    assert "48 of 50 answered" in own.page()
    assert f'action="{URL}start/?table=casino"' in own.page(table="casino")
    own.client.post(f"{URL}start/?table=casino")
    own.take_test(hands=1)
    last = own.client.post(URL, {"step": 49, "action": "hit"}, follow=True)
    assert last.context["result"].rules == CASINO
    assert own.standing.is_ready


def test_a_repeat_after_a_crash_does_not_bring_back_a_test_that_was_given_up():
    own, guest = Device(), Device()
    guest.take_test(hands=3)
    left = guest.stored
    guest.join(own)
    own.client.post(URL + "abandon/")
    left.save()
    merging.hand_over(left.player, own.stored.player)
    assert "Start the test" in own.page()


def test_only_so_many_results_are_kept_and_the_oldest_goes(monkeypatch):
    monkeypatch.setattr(models, "_MOST_EXAMS", 2)
    student = Device()
    for table in ({"decks": 6}, HITS, {"hole": "none"}):
        student.client.post("/learn/table/", table)
        student.take_test()
    assert student.client.get(URL, HITS).context["result"].score == 50
    assert not student.client.get(URL, {"table": "casino"}).context["result"]


def test_listing_a_result_works_out_nothing_for_its_rules():
    student = Device(HITS)
    student.take_test(misses=4)
    student.client.post("/learn/table/", {"decks": 6})
    spots.cache_clear()
    assert "46 of 50 right</b>, nearly ready" in student.page()
    assert not spots.cache_info().misses


def test_a_result_that_was_stored_with_no_score_is_merged_by_its_answers():
    own, guest = Device(), Device()
    own.take_test(misses=9)
    guest.take_test(misses=1)
    learner = guest.stored
    del learner.result["score"]
    learner.save()
    guest.join(own)
    assert own.standing.result.score == 49


@pytest.mark.parametrize("query", ["table=classic", "decks=9"])
def test_rules_that_have_no_test_are_refused(student, query):
    assert student.client.get(f"{URL}?{query}").status_code == 400
    assert student.client.post(f"{URL}start/?{query}").status_code == 400
