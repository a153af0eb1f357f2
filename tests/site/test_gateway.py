"""A real worker keeps serving players, whatever other clients do."""

import asyncio
import contextlib
import gzip
import json
import resource
import select
from functools import partial

import pytest
import requests
from bson import ObjectId
from django.conf import settings
from pymongo import MongoClient

from benchmarks import hogs
from benchmarks.players import Browser, Player
from benchmarks.processes import Mongod, Site, wait_until
from blackjack_site.gateway.share import Share
from blackjack_site.refusals import Refusal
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


def test_unread_downloads_get_a_bounded_share_and_give_it_back(site, veteran):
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


@pytest.mark.parametrize(
    ("path", "collection"), [("/review/", "coach_totals"), ("/learn/", "learn_learner")]
)
def test_heavy_work_past_its_share_is_refused_while_play_goes_on(mongod, site, path, collection):
    reviewer = Player(site.port, "classic")
    slow = {"namespace": f"blackjack.{collection}", "failCommands": ["find"]}
    slow |= {"blockConnection": True, "blockTimeMS": 2000}
    review = partial(requests.get, f"{site.url}{path}", cookies=reviewer.cookies)
    with mongod.client() as client:
        client.admin.command("configureFailPoint", "failCommand", mode={"times": 1}, data=slow)
        *answers, _ = at_once(*[review] * 8, partial(assert_playable, site))
        client.admin.command("configureFailPoint", "failCommand", mode="off")
    statuses = sorted(answer.status_code for answer in answers)
    assert (statuses[:5], statuses[-1]) == ([200] * 5, 503)
    assert "The site is busy" in site.log.read_text()
    assert all(a.ok or (a.headers["Retry-After"] and "busy" in a.text) for a in answers)


def test_hints_that_need_new_charts_take_turns_while_play_goes_on(mongod, site):
    counters = [hogs.counter(Browser(site.port), decks=str(n)) for n in range(1, 9)]
    coached = hogs.counter(Browser(site.port), soft17="hit")
    coached.cookies["coach"] = "on"
    # Claiming a new chart and storing it now take 2 s each.
    slow = {"namespace": "blackjack.coach_storedchart", "failCommands": ["update"]}
    slow |= {"blockConnection": True, "blockTimeMS": 2000}
    with contextlib.ExitStack() as stack, mongod.client() as client:
        client.admin.command("configureFailPoint", "failCommand", mode={"times": 2}, data=slow)
        hints = [stack.enter_context(hogs.asking(each, HINT)) for each in counters]
        refused, _, _ = select.select(hints, [], [])
        assert hogs.status_of(refused[0]) == 503
        assert_playable(site)
        assert len(select.select(hints, [], [], 0)[0]) <= len(hints) // 2
        assert b'id="felt"' in coached.fetch(*coached.move("stay"), "X-Requested-With: fetch\r\n")
        assert 200 in {hogs.status_of(each) for each in hints if each is not refused[0]}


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

    assert isinstance(asyncio.run(crowd())[-1], Refusal)
    assert order == list("abaa")


def test_a_header_with_underscores_cannot_pass_for_a_proxys(site):
    def report(header):
        return requests.post(f"{site.url}/score", json={"winner": "tie"}, headers={header: "::1"})

    assert report("X-Forwarded-For").status_code == 401
    assert report("X_Forwarded_For").status_code == 201
