"""Progress follows an account."""

import json

import pytest

from learn import merging
from learn.models import Learner
from tests.support.player import Player
from tests.support.student import Student

pytestmark = pytest.mark.django_db


def learning(cell, lesson, right=True):
    player = Player("casino")
    student = Student(player.client, cell=cell)
    student.answer(right)
    player.client.post(f"/learn/lesson/{lesson}/")
    return player, student


def test_signing_up_keeps_it_and_another_device_has_it():
    player, student = learning("hard-13-2", "cards")
    player.sign_up()
    other = Student(Player("casino").sign_in().client, cell="hard-13-2")
    assert other.state == student.look()
    assert other.standing.lesson.slug == "dealer"
    player.account("logout")
    assert student.standing.streak == 0


def test_signing_in_adds_the_guests_and_the_later_answer_wins(clock):
    learning("hard-13-2", "cards")[0].sign_up()
    clock.wait(days=1)
    guest, student = learning("hard-13-2", "dealer", right=False)
    assert "this browser's progress" in guest.client.get("/account/login/").text
    guest.sign_in()
    assert student.standing.lesson.slug == "soft"
    assert student.standing.streak == 2
    assert student.standing.knowledge.levels["hard-13-2"] == "missed"
    assert Learner.objects.count() == 1


def test_a_guests_test_for_another_table_does_not_replace_a_pass(clock):
    player, student = learning("hard-13-2", "cards")
    player.client.post("/learn/table/", {"soft17": "hit"})
    student.take_test()
    player.sign_up()
    clock.wait(days=1)
    guest, student = learning("hard-13-2", "cards")
    student.take_test(misses=9)
    guest.sign_in()
    assert student.standing.is_ready


@pytest.mark.parametrize("corrected", [True, False])
def test_a_guests_mistake_at_a_table_counts_once_after_signing_in(deck, corrected):
    deck.top = "6S 0H 0D 3C 9S"
    guest, own = Player("casino"), Player("casino")
    guest.do("deal", "hit")
    if corrected:
        Student(guest.client).answer()
    own.do("deal", "stay")
    Student(own.client)
    own.sign_up()
    guest.sign_in()
    assert Student(guest.client).standing.due == (not corrected)


def test_signing_in_without_merging_drops_the_guests():
    learning("hard-13-2", "cards")[0].sign_up()
    guest, student = learning("hard-14-2", "dealer")
    guest.sign_in(merge="no")
    assert list(student.stored.schedule.memories) == ["hard-13-2 stay"]
    assert Learner.objects.count() == 1


def test_a_merge_that_is_done_again_after_a_crash_changes_nothing():
    own, guest = (
        learning(*each)[1].stored for each in (("hard-13-2", "cards"), ("soft-18-9", "soft"))
    )
    merged = []
    for _ in range(2):
        guest.save()
        merging.hand_over(guest.player, own.player)
        merged.append(Learner.objects.get().as_document() | {"version": None})
    assert merged[0] == merged[1]
    assert merged[0]["repetition"]["memories"].keys() == {"hard-13-2 stay", "soft-18-9 hit"}


def test_a_guests_page_cannot_answer_the_accounts_question():
    learning("hard-13-2", "cards")[0].sign_up()
    guest, student = learning("hard-13-2", "cards")
    asked = "".join(student.cards[0]) + student.cards[1]
    guest.sign_in()
    assert student.post("hit", asked=asked).status_code == 409


def test_the_download_has_it_and_deleting_the_account_removes_it(clock):
    player, student = learning("hard-13-2", "cards")
    student.take_test(misses=1)
    player.sign_up()
    data = json.loads(player.client.get("/account/data.json").getvalue())["learning"]
    assert (data["lessons"], data["days"]) == ({"cards": "done"}, ["2031-03-03"])
    assert data["plays"]["hard-13-2 stay"]["seen"] == "2031-03-03"
    assert len(data["last_test"]["answers"]) == 50
    player.account("delete")
    assert not Learner.objects.exists()


def test_the_download_has_what_was_learned_only_from_play(casino, deck):
    deck.top = "6S 0H 0D 3C 9S"
    casino.sign_up().do("deal", "hit")
    casino.client.get("/learn/")
    data = json.loads(casino.client.get("/account/data.json").getvalue())["learning"]
    assert [play["missed"] for play in data["plays"].values()] == [True]
