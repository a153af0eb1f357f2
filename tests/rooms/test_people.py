"""People are unreliable, and none of them can hold the table up."""

import html
import re

import pytest
from django.test import Client

from common import limits
from game.models import Session
from rooms.models import StoredRoom
from scores.models import Round
from tests.support.friend import Friend, play_round
from tests.support.player import JSON, PASSWORD, Player

pytestmark = pytest.mark.django_db
# The dealer has 17, Ada 19 and Bo 16.
TOP = "KH 7C 0S 0D 9D 6S"


@pytest.fixture
def timed(clock, deck):
    deck.top = f"{TOP}  KS 7D 0H 0C 9S 6D  KD 7H JS JD 9C 6H"
    ada = Friend.host(seconds=20)
    return ada, ada.invite("Bo")


def test_the_deal_waits_only_so_long_after_the_first_bet(clock, timed):
    ada, bo = timed
    clock.wait(hours=1)
    assert ada.do("bet")["seconds_left"] == 20
    clock.wait(seconds=19)
    assert bo.state["phase"] == "betting"
    clock.wait(seconds=1)
    assert [len(seat["hands"]) for seat in Friend(ada.code).state["seats"]] == [1, 0]


def test_a_player_who_drops_out_stands_is_paid_and_is_not_graded(clock, timed):
    ada, bo = timed
    ada.do("bet"), bo.do("bet")
    step = ada.state["step"]
    clock.wait(seconds=20)
    assert ada.post("hit", step=step).status_code == 409
    assert bo.do("stay")["seats"][0].items() >= {"net": 10, "chips": 1010, "away": False}.items()
    assert ada.player.review == {"rounds": 1, "decisions": 0, "mistakes": 0, "pending": 0}


def test_after_two_time_outs_nobody_waits_the_host_passes_on_and_a_bet_brings_them_back(
    clock, timed
):
    ada, bo = timed
    for _ in range(2):
        bo.do("bet")
        clock.wait(seconds=20)
        state = bo.do("stay")
    assert (state["seats"][0]["away"], state["host"]) == (True, 1)
    assert bo.do("bet")["phase"] == "player"
    bo.do("stay")
    state = ada.do("bet")
    assert (state["you"], state["seats"][0]["away"], state["host"]) == (0, False, 1)


def test_a_deadline_that_an_outage_passed_starts_again_once(clock, timed):
    ada, bo = timed
    ada.do("bet"), bo.do("bet")
    clock.wait(minutes=5)
    assert (ada.state["turn"], ada.state["seconds_left"]) == (0, 20)
    clock.wait(minutes=5)
    assert ada.state["turn"] == 1


def test_with_no_clock_the_table_waits_and_the_host_can_remove_a_seat(clock, ada, bo, deck):
    deck.top = TOP
    ada.do("bet"), bo.do("bet"), ada.do("stay")
    clock.wait(hours=5)
    assert (ada.state["turn"], ada.state["seconds_left"]) == (1, None)
    state = ada.do("remove", seat=1)
    assert ([seat["name"] for seat in state["seats"]], state["phase"]) == (["Ada"], "betting")
    assert bo.do("sit", name="Bo")["seats"][1]["chips"] == 990


def test_a_player_who_leaves_blocks_nothing_and_escapes_no_loss(ada, bo, deck):
    deck.top = TOP
    ada.do("bet"), bo.do("bet")
    state = bo.do("leave")
    assert (state["you"], state["actions"]) == (None, [])
    assert ada.do("stay")["phase"] == "betting"
    assert bo.do("sit", name="Someone new")["seats"][1]["chips"] == 990
    ada.do("bet")
    assert bo.do("leave")["round"] != state["round"]


def test_the_next_person_is_host_and_others_get_a_403(ada, bo):
    for move in ("add-bot", "remove", "rules", "rematch"):
        assert bo.post(move, step=99).status_code == Friend(ada.code).post(move).status_code == 403
    assert ada.do("leave")["host"] == 1
    step = bo.state["step"]
    assert [bo.post("add-bot", step=step).status_code for _ in range(2)] == [200, 409]


def test_rules_change_between_rounds_if_all_still_fit(ada, bo):
    ada.do("add-bot"), bo.do("bet")
    assert "seats only 2" in ada.post("rules", decks=1).json()["error"]
    state = ada.do("rules", decks=2)
    assert (state["rules"]["decks"], state["seats"][1]["ready"]) == (2, False)


def test_a_reload_keeps_the_seat_and_sitting_twice_takes_one(ada, bo):
    assert bo.do("sit", name="Other")["you"] == 1
    assert [seat["name"] for seat in bo.state["seats"]] == ["Ada", "Bo"]


def test_a_seat_taken_in_a_chat_apps_browser_moves_to_the_real_one(ada, bo):
    play_round(ada, bo)
    chips, real = bo.seat["chips"], Friend(ada.code)
    assert "Move my seat" in real.post("sit", name=" BO ").json()["error"]
    (key,) = set(re.findall(r"\?key=([\w-]+)", bo.client.get(bo.url).text))
    assert "Play on as Bo" in real.client.get(real.url, {"key": key}).text
    assert real.do("sit", key=key)["you"] == 1
    assert (real.seat["chips"], bo.state["you"]) == (chips, None)
    assert Friend(ada.code).post("sit", key=key).status_code == 409


def test_a_links_preview_seats_nobody_and_opens_no_session(ada):
    before = ada.state, Session.objects.count()
    assert 'og:title" content="Play blackjack with Ada"' in Client().get(ada.url).text
    assert (ada.state, Session.objects.count()) == before


def test_a_full_room_says_so_and_can_be_watched():
    ada = Friend.host(decks=1)
    ada.invite("Bo")
    late = Friend(ada.code)
    assert late.post("sit", name="Cy").status_code == 409
    assert "This room is full: all 2 seats are taken." in late.client.get(late.url).text


def test_a_code_as_it_is_read_out_and_a_wrong_or_expired_one(ada, client):
    typed = f" {ada.code[:4].upper()} {ada.code[4:]} "
    for code in (typed, f"http://example.org{ada.url}"):
        assert client.get("/rooms/", {"code": code}).url == ada.url
    assert StoredRoom.objects.collection.index_information()["expires_1"]["expireAfterSeconds"] == 0
    StoredRoom.objects.all().delete()
    page = client.get(ada.url)
    assert (page.status_code, "30 days after its last round" in page.text) == (404, True)


@pytest.mark.parametrize("name", ["<b>Bo</b>", '"><script>', "$where", "{{ 7 }}", "Zoë 🂡"])
def test_names_stay_text(ada, name, admin_client):
    friend = ada.invite(name)
    play_round(ada, friend)
    assert friend.seat["name"] == name
    for page in (ada.client.get(ada.url).text, admin_client.get("/admin/rooms/storedroom/").text):
        assert html.escape(name) in page
        assert name == html.escape(name) or name not in page


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": " "}, "can be seen"),
        ({"name": ""}, "Type a name"),
        ({"name": "x" * 31}, "at most 30"),
        ({"name": "a\u202eb"}, "can be seen"),
        ({"seconds": 1}, "from 2 to 120"),
        ({"seconds": 121}, "to 120"),
        ({"rounds": 101}, "to 100"),
        ({"decks": 9}, "decks must"),
    ],
)
def test_a_bad_room_names_its_cause(client, fields, cause):
    assert cause in client.post("/rooms/", {"name": "Ada"} | fields, headers=JSON).json()["error"]
    assert not StoredRoom.objects.exists()


def test_a_new_room_has_a_clock(client):
    assert client.post("/rooms/", {"name": "Ada"}, headers=JSON).json()["seconds"] == 30


@pytest.mark.parametrize(
    ("limit", "send"),
    [
        (limits.NEW_ROOMS, lambda: Client().post("/rooms/", {"name": "Ada"})),
        (limits.WRONG_CODES, lambda: Client().get("/room/aaaaaaaa/")),
    ],
)
def test_making_rooms_and_guessing_codes_are_limited(settings, limit, send):
    settings.RATE_LIMITS = True
    limits.count_events(f"{limit.what} 127.0.0.1", limit.seconds, limit.most - 1)
    assert [send().status_code == 429 for _ in range(2)] == [False, True]


def test_past_the_limit_a_right_guess_looks_like_a_wrong_one(settings, ada):
    settings.RATE_LIMITS, limit = True, limits.WRONG_CODES
    limits.count_events(f"{limit.what} 127.0.0.1", limit.seconds, limit.most)
    guesses = [Client().get(url).status_code for url in ("/room/aaaaaaaa/", ada.url)]
    assert (guesses, ada.client.get(ada.url).status_code) == ([429, 429], 200)


def test_a_bet_and_its_seed_never_reach_rules_that_they_were_not_sent_for(ada, bo):
    before = bo.state
    assert ada.do("rules", decks=2)["next_commitment"] != before["next_commitment"]
    assert bo.post("bet", step=before["step"]).status_code == 409


def test_tables_leads_back_to_a_seat(ada, bo):
    bo.do("leave")
    assert [ada.url in friend.client.get("/tables/").text for friend in (ada, bo)] == [True, False]


def test_practice_with_bots_leaves_the_way_back_to_friends(clock, ada, bo):
    for _ in range(2):
        clock.wait(seconds=1)
        practice = ada.client.post("/rooms/practise/")["Location"]
    page = ada.client.get("/tables/").text
    assert re.findall(r"/room/\w+/", page) == [practice, ada.url]
    assert "With <bdi>Bo</bdi>." in page


def test_an_accounts_name_is_never_put_in_a_room(ada):
    client = Player("casino").sign_up("ada@example.com").client
    practice = client.post("/rooms/practise/")["Location"]
    for url in ("/tables/", "/rooms/", ada.url, practice):
        assert "example.com" not in client.get(url).text


@pytest.mark.parametrize("ending", ["", "?fbclid=abc/def", "#people", " "])
def test_a_pasted_link_serves_as_a_code(ada, client, ending):
    found = client.get("/rooms/", {"code": f"https://cards.example{ada.url}{ending}"})
    assert found["Location"] == ada.url


def test_a_guest_who_has_played_only_in_a_room_is_asked_about_merging_and_then_told(ada, bo):
    Player("casino").sign_up("Bo")
    assert 'name="merge"' not in bo.client.get("/account/login/").text
    play_round(ada, bo)
    assert 'name="merge"' in bo.client.get("/account/login/").text
    fields = {"username": "Bo", "password": PASSWORD}
    page = bo.client.post(f"/account/login/?next={bo.url}", fields, follow=True)
    assert "progress was added" in page.text
    assert "progress was added" not in bo.client.get("/review/").text


def test_the_table_names_a_few_who_are_waited_for_and_counts_more(ada, bo):
    ada.invite("Cy"), ada.invite("Di")
    ada.do("bet")
    assert "Waiting for 3 more" in ada.client.get(ada.url).text
    bo.do("bet")
    assert "Waiting for <bdi>Cy</bdi>, <bdi>Di</bdi>" in ada.client.get(ada.url).text


def test_a_mistyped_code_is_there_to_be_mended(client):
    assert 'value="k7m2x9q"' in client.get("/rooms/?code=K7M2+X9Q", follow=True).text


def test_a_seat_follows_its_player_through_signing_up_and_in(ada, bo, deck):
    deck.top = TOP
    Player("casino").sign_up("Bo")
    ada.do("bet"), bo.do("bet")
    ada.player.sign_up("Ada")
    bo.player.sign_in("Bo")
    laptop = Friend(ada.code, Player("casino").sign_in("Bo").client)
    ada.do("stay")
    assert laptop.do("stay")["you"] == 1
    assert laptop.player.review["rounds"] == 1


def test_a_guest_who_signs_in_to_an_account_with_a_seat_leaves_and_keeps_the_round(ada, bo, deck):
    deck.top = TOP
    ada.player.sign_up("Ada")
    ada.do("bet"), bo.do("bet")
    bo.player.sign_in("Ada")
    assert bo.state["you"] == 0
    assert len(bo.do("stay")["seats"]) == 1
    assert ada.player.review["rounds"] == 2


def test_deleting_an_account_makes_its_seat_leave_and_takes_its_name_off(ada, bo, deck):
    deck.top = TOP
    bo.player.sign_up("Bo")
    ada.do("bet"), bo.do("bet")
    bo.player.account("delete")
    assert "'Bo'" not in str(StoredRoom.objects.collection.find_one())
    assert len(ada.do("stay")["seats"]) == 1
    assert Round.objects.get(winner="dealer").player is None


def test_the_owner_lists_and_closes_rooms(ada, bo, deck, admin_client):
    deck.top = TOP
    ada.do("bet"), bo.do("bet")
    for path in ("", f"{ada.code}/change/"):
        page = admin_client.get(f"/admin/rooms/storedroom/{path}").text
        assert ("Ada, Bo" in page, "KH 7C" in page) == (True, False)
    admin_client.post("/admin/rooms/storedroom/", {"action": "close", "_selected_action": ada.code})
    assert Round.objects.count() == 2
    page = ada.client.get(ada.url)
    assert (page.status_code, "has closed this room" in page.text) == (404, True)
    assert ada.post("sit", name="Ada").status_code == 404
