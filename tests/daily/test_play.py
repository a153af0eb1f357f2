"""One attempt: its moves, its result, and what it leaves behind."""

import itertools
import re

import pytest
from django.core.management import call_command
from pymongo.errors import AutoReconnect

from daily import services
from daily.models import Attempt, Day, DayManager
from learn.models import Learner
from scores.models import Round
from tests.support.interleaving import before_operation
from tests.support.player import JSON, Player
from tests.support.regular import Regular, by_chart
from tests.support.student import Student

pytestmark = pytest.mark.django_db


def stack(*shoes):
    """Today's hands, each as the dealer's two cards, the player's two, and the draws."""
    Day.objects.open("2031-03-03", [f"{shoe} 9C 9C 9C".split() for shoe in shoes])


def test_the_state_is_a_tables_with_the_days_keys(ada, casino):
    assert ada.state.keys() - casino.state.keys() == {"date", "played", "of", "result"}
    start = {"step": 0, "phase": "waiting", "actions": ["deal"], "played": 0, "of": 10}
    assert ada.state.items() >= (start | {"date": "2031-03-03", "result": None}).items()
    assert ada.do("deal")["hands"][0]["bet"] == 10


def test_the_score_counts_plays_and_par_is_what_the_chart_wins(ada):
    # Standing on 12 against 2 wins here, and hitting busts. Doubling 11 against 10 wins 20.
    stack(*["2S KS 0H 2H QD"] * 3, *["0S 8S 6H 5H KD"] * 7)
    ada.finish(wrong=[0, 1, 9])
    assert ada.state["result"] == {
        "right": 7,
        "net": 10 + 10 - 10 + 6 * 20 - 10,
        "par": -30 + 7 * 20,
        "share": "Open Shoe daily hands, 3 March 2031: 7/10\n❌❌✅✅✅✅✅✅✅❌\n"
        "http://testserver/daily/2031-03-03/",
    }
    assert ada.page.text.count("Hit, not stand.</strong> Standing on 12 wins only if") == 2


def test_a_later_mistake_and_insurance_count_but_a_close_play_does_not(ada):
    stack("7S KS 2H 0H 2D", "AS 9S 0H 2H 9D", "0S 9S 0H 2H 4D", *["0S 8S 6H 5H KD"] * 7)
    ada.do("deal", "hit", "stay", "deal", "insure", "hit", "deal", "hit", "stay")
    ada.finish()
    assert "❌❌✅✅" in ada.state["result"]["share"]
    assert "Later, with" in ada.page.text
    assert Student(ada.client).stored.schedule.memories.keys() == {"hard-14-7 hit"}


def test_there_is_one_attempt_and_a_reload_resumes_it(ada):
    ada.play_hand()
    assert [ada.post(move).status_code for move in ("new-shoe", "rebuy", "hit")] == [409] * 3
    state = ada.do("deal")
    assert Regular(ada.client).state == state
    assert ada.client.get("/daily/").url == ada.url
    for action, step in (
        ("deal", state["step"]),
        ("stay", state["step"] - 1),
        ("rebuy", state["step"]),
    ):
        refused = ada.post(action, step=step)
        assert (refused.status_code, refused.json()["state"]) == (409, state)
    assert ada.post("stay", step="x").status_code == 400
    assert ada.post("hint").status_code == 404
    assert ada.client.get(f"{ada.url}stay/").status_code == 405
    while ada.state["actions"]:
        ada.do(by_chart(ada.state))
    assert [ada.post(move).status_code for move in ("deal", "new-shoe")] == [409, 409]


@pytest.mark.parametrize("hands", [0, 9])
def test_a_double_tap_counts_once_wherever_it_lands(clock, hands):
    stack(*["0S 8S 6H 5H KD"] * 10)
    for operation in itertools.count():
        ada = Regular(Player("casino").client)
        for _ in range(hands):
            ada.play_hand()
        move = "stay" if hands and ada.do("deal") else "deal"
        twin = Regular(Player("casino", ada.client).other_tab().client)
        with before_operation(operation, lambda t=twin, m=move: t.post(m)) as rival:
            own = ada.post(move)
        if not rival:
            break
        assert sorted([own.status_code, rival[0].status_code]) == [200, 409]
    assert Day.objects.get().finished == (operation + 1 if hands else 0)
    assert operation > 3


def test_without_javascript_the_last_hand_shows_before_the_result(ada):
    stack(*["0S 8S 6H 5H KD"] * 10)
    for _ in range(9):
        ada.play_hand()
    ada.do("deal")
    assert "See your result" in ada.client.get(ada.post("double", headers={}).url).text
    assert "10 of 10 without a mistake" in ada.page.text


def test_the_tally_and_the_chips_are_untouched(ada):
    casino = Player("casino", ada.client)
    ada.finish()
    assert casino.state == casino.other_tab().state
    assert Round.objects.count() == sum(ada.client.get("/score").json().values()) == 0


def test_the_drill_starts_with_the_misses(ada):
    ada.finish(wrong=[2, 5])
    assert "bring your misses back" in ada.page.text
    student = Student(ada.client)
    missed = {key.split()[0] for key in student.stored.schedule.memories}
    assert {cell for cell, *_ in student.drill(2)} == missed


def test_the_result_says_how_everyone_else_did_on_each_hand(ada):
    ada.finish(wrong=[0])
    assert "You are the first to finish" in ada.page.text
    for wrong in ([0, 1], [1], [1], []):
        Regular().finish(wrong)
    Regular().play_hand(right=False)
    assert "4 other players have finished" in ada.page.text
    assert re.findall(r"<b>(\d+)%</b>", ada.page.text) == ["75", "25", *["100"] * 8]


def test_the_result_says_where_the_players_own_game_differs(ada):
    stack("0S 8S 6H 5H KD", *["9S 8S 6H 5H KD"] * 9)
    ada.client.post("/tables/", {"hole": "none", "double": "9-11"})
    assert "The rules aren't your game's" in ada.page.text
    ada.do("deal", "hit")
    assert "Your play is right in your own game" in ada.page.text
    ada.finish()
    assert ada.page.text.count("European, you would hit") == 1


def test_a_crash_after_the_last_move_loses_and_doubles_nothing(ada, monkeypatch):
    stack(*["0S 8S 6H 5H KD"] * 10)
    for _ in range(9):
        ada.play_hand()
    ada.do("deal")

    def crash(self, attempt):
        count_in(self, attempt)
        raise AutoReconnect

    count_in = DayManager.count_in
    with monkeypatch.context() as patch:
        patch.setattr(DayManager, "count_in", crash)
        assert ada.post("stay").status_code == 503
    once = Learner.objects.get().schedule.memories
    services.settle_all()
    assert Learner.objects.get().schedule.memories == once != {}
    day = Day.objects.get()
    assert (day.finished, day.missed, Attempt.objects.get().owed) == (1, {"9": 1}, 0)


def test_play_and_learn_each_have_one_line(ada):
    def lines():
        pages = (ada.client.get(url, follow=True).text for url in ("/play/", "/tables/", "/learn/"))
        return {tuple(re.findall("Today's hands</b> <span>([^<]+)", page)) for page in pages}

    assert lines() == {("not played yet",)}
    ada.play_hand()
    assert lines() == {("1 of 10 played",)}
    ada.finish(wrong=[4])
    assert lines() == {("9 of 10 right",)}


def test_a_link_from_the_hosts_own_browser_has_the_home_networks_address(ada, settings):
    settings.LAN = ["192.168.1.5"]
    ada.finish()
    assert ada.state["result"]["share"].endswith("http://192.168.1.5:80/daily/2031-03-03/")


def test_the_hands_and_attempts_survive_a_dump(ada, tmp_path):
    ada.play_hand(right=False)
    call_command("dumpdata", "daily", output=tmp_path / "daily.json", verbosity=0)
    for model in (Day, Attempt):
        model.objects.all().delete()
    call_command("loaddata", tmp_path / "daily.json", verbosity=0)
    assert ada.client.get(ada.url, headers=JSON).json() == ada.state
    ada.finish()
    assert (ada.state["result"]["right"], Day.objects.get().finished) == (9, 1)


def test_the_result_promises_no_drill_of_a_play_that_the_players_game_lacks(ada):
    stack(*["0S 8S 0H 6H KD"] * 10)
    ada.client.post("/tables/", {"surrender": "none"})
    for _ in range(10):
        ada.do("deal", "double")
    assert "bring your misses back" not in ada.page.text
