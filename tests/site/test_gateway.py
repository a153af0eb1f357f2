"""A real worker keeps serving players, whatever other clients do."""

import asyncio
import contextlib
import gzip
import json
import re
import resource
import select
from functools import partial
from urllib.parse import parse_qsl

import pytest
import requests
from bson import ObjectId
from django.conf import settings
from pymongo import MongoClient

from benchmarks import hogs
from benchmarks.players import PASSWORD, Browser, Player
from benchmarks.processes import Mongod, Site, wait_until
from blackjack_site.gateway.share import NoPlace, Share
from tests.support.races import at_once

# As CSV, more than a connection's buffers hold.
ROUNDS, PADDING = 2000, "x" * 10_000
HINT = "/table/custom/hint/"


@pytest.fixture(scope="module")
def mongod(tmp_path_factory):
    with Mongod(tmp_path_factory.mktemp("db"), "--setParameter=enableTestCommands=1") as mongod:
        yield mongod


@pytest.fixture(scope="module")
def site(mongod):
    with Site(settings.DATA_DIR, workers=1, MONGODB_URI=f"mongodb://{mongod.address}") as site:
        yield site
    assert "Traceback" not in site.log.read_text()


@pytest.fixture(scope="module")
def impatient(site):
    """A second server for the same database."""
    module = {"DJANGO_SETTINGS_MODULE": "tests.support.impatient_settings"}
    with Site(settings.DATA_DIR, workers=1, **site.settings | module) as impatient:
        yield impatient
    assert "Traceback" not in impatient.log.read_text()


@pytest.fixture(scope="module")
def veteran(site):
    """A player with a long history."""
    player = Player(site.port, "classic")
    played = ObjectId(player.play_round()["round"])
    with MongoClient(site.settings["MONGODB_URI"]) as client:
        rounds = client.blackjack.scores_round
        first = rounds.find_one(played) | {"actions": [PADDING], "counted": True}
        rounds.insert_many(first | {"_id": ObjectId()} for _ in range(ROUNDS - 1))
    return player


def assert_playable(site):
    assert Player(site.port, "classic").play_round()["winner"]


@contextlib.contextmanager
def heavy_thread_held(mongod, site):
    """By a review that waits for the database."""
    slow = {"namespace": "blackjack.coach_totals", "failCommands": ["find"]}
    slow |= {"blockConnection": True, "blockTimeMS": 2000}
    with mongod.client() as client:
        point = partial(client.admin.command, "configureFailPoint", "failCommand")
        entered = point(mode={"times": 1}, data=slow)["count"] + 1
        with hogs.asking(Player(site.port, "classic"), "/review/") as review:
            client.admin.command(
                "waitForFailPoint", "failCommand", timesEntered=entered, maxTimeMS=60_000
            )
            yield review
            assert hogs.status_of(review) == 200


def download(site, player, **options):
    return requests.get(f"{site.url}/review/rounds.csv", cookies=player.cookies, **options)


@pytest.mark.parametrize("chunked", [False, True], ids=["of a stated length", "chunked"])
def test_an_oversize_body_is_refused_unread(site, chunked):
    assert hogs.upload(Browser(site.port), 300, chunked=chunked) == 413


def test_the_refusal_needs_no_byte_of_the_body(site):
    with Browser(site.port).connect() as connection:
        connection.sendall(
            b"POST /score HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 65537\r\n\r\n"
        )
        assert hogs.status_of(connection) == 413


def test_unfinished_bodies_hold_no_thread_and_the_oldest_are_given_up(site):
    with contextlib.ExitStack() as stack:
        slow = stack.enter_context(hogs.unfinished_post(Browser(site.port, "127.0.0.2")))
        posts = [stack.enter_context(hogs.unfinished_post(Browser(site.port))) for _ in range(300)]
        assert_playable(site)
        assert hogs.status_of(posts[0]) == 408
        slow.sendall(b"0" * 45)
        assert hogs.status_of(slow) == 403


def test_a_flood_from_one_address_does_not_queue_ahead_of_another(mongod, site):
    slow = {"namespace": "blackjack.scores_tally", "failCommands": ["find"]}
    slow |= {"blockConnection": True, "blockTimeMS": 200}
    with contextlib.ExitStack() as stack, mongod.client() as client:
        client.admin.command("configureFailPoint", "failCommand", mode="alwaysOn", data=slow)
        flood = [stack.enter_context(Browser(site.port, "127.0.0.2").connect()) for _ in range(80)]
        for connection in flood:
            connection.sendall(b"GET /score HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        select.select(flood, [], [])
        Browser(site.port).fetch("/healthz")
        answered, _, _ = select.select(flood, [], [], 0)
        client.admin.command("configureFailPoint", "failCommand", mode="off")
        assert set(map(hogs.status_of, flood)) == {200}
    assert len(answered) < 40


def test_oversize_headers_are_refused(site):
    assert requests.get(site.url, headers={"Cookie": "a=" + "x" * 70_000}).status_code == 431
    assert requests.get(site.url, headers={"Cookie": "a=" + "x" * 30_000}).ok


def test_a_body_that_is_cut_short_is_not_acted_on(site):
    body = json.dumps({"winner": "tie"}).encode()
    head = b"POST /score HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
    before = Browser(site.port).fetch("/score")
    with Browser(site.port).connect() as connection:
        connection.sendall(head + b"Transfer-Encoding: chunked\r\n\r\n11\r\n" + body + b"\r\n")
        assert Browser(site.port).fetch("/score") == before
    assert requests.get(f"{site.url}/").ok
    assert Browser(site.port).fetch("/score") == before


def test_idle_connections_lock_no_one_out(site):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with contextlib.ExitStack() as stack:
        idle = [stack.enter_context(Browser(site.port).connect()) for _ in range(2000)]
        assert_playable(site)
        # It is still open, so the newcomer didn't get in by waiting for it to time out.
        idle[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        assert hogs.status_of(idle[0]) == 200


def test_unread_downloads_get_a_bounded_share_and_give_it_back(impatient, veteran):
    site, veteran = impatient, veteran.other_tab(impatient.port)
    with contextlib.ExitStack() as stack:
        unread = [stack.enter_context(hogs.download(veteran)) for _ in range(12)]
        assert sorted(map(hogs.status_of, unread)) == [200] * 2 + [503] * 10
        assert_playable(site)
        refused = download(site, veteran)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
        assert "Too many downloads" in refused.text
        neighbour = Browser(site.port, "127.0.0.2")
        neighbour.cookies = veteran.cookies
        assert hogs.status_of(stack.enter_context(hogs.download(neighbour))) == 200
    wait_until(lambda: download(site, veteran).text.count("\n") == ROUNDS + 1, "a whole download")


def test_a_download_is_compressed_and_its_head_has_no_body(site, veteran):
    packed = download(site, veteran, stream=True).raw.read()
    assert gzip.decompress(packed).count(b"\n") == ROUNDS + 1
    head = requests.head(f"{site.url}/review/rounds.csv", cookies=veteran.cookies)
    assert (head.status_code, head.content) == (200, b"")


def test_a_download_that_fails_halfway_does_not_look_whole(mongod, site, veteran):
    lost = {"namespace": "blackjack.scores_round", "failCommands": ["getMore"]}
    lost |= {"closeConnection": True}
    with mongod.client() as client:
        client.admin.command("configureFailPoint", "failCommand", mode={"times": 1}, data=lost)
    with pytest.raises(requests.exceptions.ChunkedEncodingError):
        download(site, veteran)
    assert "A download was cut off" in site.log.read_text()
    assert_playable(site)


def test_heavy_work_queues_while_play_and_light_forms_go_on(mongod, site):
    pupils = [Player(site.port, "classic") for _ in range(30)]
    with contextlib.ExitStack() as stack, heavy_thread_held(mongod, site):
        queued = [stack.enter_context(hogs.asking(each, "/learn/")) for each in pupils]
        pupils[0].fetch("/account/signup/")
        assert pupils[0].request("/account/signup/", "username=Ada&password=1234")[0] == 400
        pupils[0].act("deal")
        # None of those waited behind the queue.
        assert len(select.select(queued, [], [], 0)[0]) < len(queued)
        assert set(map(hogs.status_of, queued)) == {200}


def test_after_a_long_wait_it_is_refused_and_nothing_is_changed(mongod, impatient):
    pupil, form = Player(impatient.port, "classic"), f"username=Bea&password={PASSWORD}"
    with heavy_thread_held(mongod, impatient):
        page, (status, body) = at_once(
            partial(requests.get, f"{impatient.url}/strategy/"),
            partial(pupil.request, "/account/signup/", form),
        )
    assert (page.status_code, page.headers["Refresh"], status) == (503, "2", 503)
    assert f'name="password" value="{PASSWORD}"'.encode() in body
    assert b"Your account is ready" in pupil.fetch("/account/signup/", form)


def test_a_request_whose_client_has_left_is_not_run(mongod, site):
    def sessions():
        with mongod.client() as client:
            return client.blackjack.game_session.count_documents({})

    with heavy_thread_held(mongod, site):
        before = sessions()
        with hogs.asking(Browser(site.port), "/learn/drill/"):
            Browser(site.port).fetch("/healthz")
    Browser(site.port).fetch("/learn/drill/")
    assert sessions() == before + 1


def test_a_request_that_runs_twice_counts_once(mongod):
    uri = f"mongodb://{mongod.address}/limited"
    with Site(settings.DATA_DIR, workers=1, MONGODB_URI=uri, RATE_LIMITS="on") as site:
        pupil = Player(site.port, "classic")
        guess = partial(pupil.request, "/account/login/", "username=Ada&password=wrong")
        assert [guess()[0] for _ in range(11)] == [400] * 10 + [429]


@pytest.mark.parametrize("is_busy", [False, True])
def test_a_move_that_needs_a_new_chart_counts_once_and_is_shown(mongod, impatient, is_busy):
    site = impatient
    coached = hogs.counter(Browser(site.port), soft17="hit", decks="3" if is_busy else "2")
    cookies, (path, form) = coached.cookies | {"coach": "on"}, coached.move("stay")
    headers = {"X-Requested-With": "fetch", "X-CSRFToken": cookies["csrftoken"]}
    with heavy_thread_held(mongod, site) if is_busy else contextlib.nullcontext():
        felt = requests.post(
            site.url + path, dict(parse_qsl(form)), cookies=cookies, headers=headers
        )
    # The result's banner, and then the coach's.
    assert len(re.findall('class="banner[ "]', felt.text)) == (1 if is_busy else 2)
    assert coached.state["step"] + 1 == coached.look()["step"]


def test_a_class_behind_one_address_shares_its_new_indices(site):
    pupils = [hogs.counter(Browser(site.port), decks="1", das="no") for _ in range(20)]
    answers = at_once(*(partial(pupil.request, HINT) for pupil in pupils))
    assert {status for status, _ in answers} == {200}


def test_addresses_take_turns():
    share, order = Share(1, each=1), []

    async def work(address, seconds=None):
        async with share.place(address, seconds):
            order.append(address)
            await asyncio.sleep(0)

    async def crowd():
        return await asyncio.gather(*map(work, "aaab"), work("c", 0), return_exceptions=True)

    assert isinstance(asyncio.run(crowd())[-1], NoPlace)
    assert order == list("abaa")


def test_a_header_with_underscores_cannot_pass_for_a_proxys(site):
    def report(header):
        return requests.post(f"{site.url}/score", json={"winner": "tie"}, headers={header: "::1"})

    assert report("X-Forwarded-For").status_code == 401
    assert report("X_Forwarded_For").status_code == 201
