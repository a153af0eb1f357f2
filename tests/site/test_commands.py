"""The commands, as real processes."""

import re
import socket
import sys
from functools import partial

import pytest
import requests
from django.contrib.auth import authenticate
from pymongo import MongoClient

from benchmarks.players import JSON, Player
from benchmarks.processes import Mongod, Site, free_port
from blackjack_site.management.commands import play
from tests.support.races import at_once

COUNT = "shell", "-v0", "-c", "from scores.models import Round; print(Round.objects.count())"


def refusal(data_dir, *args, **env):
    result = Site(data_dir, **env).manage(*args)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_play_from_nothing_then_again(data_dir):
    with Site(data_dir) as site:
        player = Player(site.port, "casino")
        player.play_round()
        state = player.act("deal")
        password = (data_dir / "admin-password").read_text().strip()
        assert (data_dir / "admin-password").stat().st_mode & 0o077 == 0
        assert password not in site.log.read_text()
        assert f"a new, empty database: blackjack, at {data_dir}/mongodb" in site.log.read_text()
        browser = requests.Session()
        token = browser.get(f"{site.url}/admin/login/").cookies["csrftoken"]
        form = {"username": "admin", "password": password, "csrfmiddlewaretoken": token}
        page = browser.post(f"{site.url}/admin/login/?next=/admin/scores/round/", form).text
        assert "field-played_at" in page
        assert "casino" in browser.get(f"{site.url}/admin/scores/round/export/").text
    with site:
        assert player.other_tab(site.port).look() == state
        assert site.log.read_text().count("changepassword admin") == 1
        assert "Opened the database: blackjack" in site.log.read_text()
        assert site.manage(*COUNT).stdout == f"{1 + (state['phase'] == 'over')}\n"
        assert "Can't listen" in refusal(data_dir, "play", f"--port={site.port}")
        chunks = iter([b'{"winner":', b' "tie"}'])
        json = {"Content-Type": "application/json"}
        assert requests.post(f"{site.url}/score", chunks, headers=json).status_code == 201
        assert requests.post(f"{site.url}/score", b" " * 5000, headers=json).status_code == 413


def test_a_terminal_is_shown_the_first_password(db, settings, monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    play.Command().create_first_admin()
    (password,) = re.findall(r"  password: (\S+)", capsys.readouterr().out)
    assert authenticate(username="admin", password=password)
    assert not (settings.DATA_DIR / "admin-password").exists()


def test_of_simultaneous_actions_across_servers_one_counts(data_dir):
    one, other = Site(data_dir), Site(data_dir)
    at_once(one.start, other.start)
    try:
        player = Player(one.port, "simple")
        for _ in range(15):
            tabs = [player.other_tab(site.port) for site in (one, other) * 4]
            action = player.state["actions"][-1]
            replies = at_once(*(partial(tab.request, *tab.move(action), JSON) for tab in tabs))
            assert sorted(status for status, _ in replies) == [200] + [409] * 7
            player.look()
        assert player.state["step"] == 15
    finally:
        at_once(one.stop, other.stop)


def test_runserver_needs_no_other_step(data_dir):
    site = Site(data_dir)
    site.command = [sys.executable, "manage.py", "runserver", "--noreload", str(site.port)]
    with site:
        assert Player(site.port, "classic").play_round()["winner"]
        sheet = re.findall(r'href="(/static/css/[^"]+)"', requests.get(site.url).text)[0]
        assert requests.get(site.url + sheet).status_code == 200


def test_createsuperuser_on_a_fresh_database(data_dir):
    site = Site(data_dir)
    assert (
        site.manage("createsuperuser", "--noinput", "--username=a", "--email=a@a.test").returncode
        == 0
    )
    assert site.manage("shell", "-v0", "-c", "print(User.objects.get().pk)").stdout == "1\n"


def test_a_server_of_your_own_with_authentication(data_dir):
    with Mongod(data_dir / "own") as mongod, mongod.client() as client:
        client.cards.command("createUser", "host", pwd="p@ss/word", roles=["readWrite"])
    mongod.command.append("--auth")
    with mongod:
        uri = f"mongodb://host:p%40ss%2Fword@{mongod.address}/cards"
        with Site(data_dir, workers=1, MONGODB_URI=uri) as site, MongoClient(uri) as client:
            Player(site.port, "classic").play_round()
            assert client.cards.scores_round.count_documents({}) == 1
            assert client.cards.auth_user.count_documents({}) == 0
        assert not (data_dir / "mongodb").exists()
        line = refusal(data_dir, "migrate", MONGODB_URI=uri.replace("word", "hunter2"))
        assert "denied access" in line
        assert "hunter2" not in line


@pytest.mark.parametrize(
    "uri",
    [
        "mongodb://user:hunter2@127.0.0.1:PORT/db",
        "mongodb://user:hunter2@127.0.0.1:x/db",
        "mongodb://user:hunter2/1@127.0.0.1:PORT/db",
        "mongodb://user:a@hunter2@127.0.0.1:PORT",
        "mongodb://user:hunter2%@127.0.0.1:PORT",
        "postgres://user:hunter2@127.0.0.1:PORT",
    ],
)
def test_a_wrong_uri_gives_one_line_without_the_password(data_dir, uri):
    uri = uri.replace("PORT", str(free_port()))
    line = refusal(data_dir, "play", f"--port={free_port()}", MONGODB_URI=uri)
    assert "MONGODB_URI" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("args", "env", "missing"),
    [
        (["play", "--host=0.0.0.0"], {}, "ALLOWED_HOSTS"),
        (["runserver", "0.0.0.0:1"], {}, "ALLOWED_HOSTS"),
        (["play"], {"PROXY_COUNT": "1"}, "ALLOWED_HOSTS"),
        (["play"], {"HTTPS": "on"}, "PROXY_COUNT"),
        (["play"], {"DECK_SOURCE": "web"}, "DECK_SOURCE must be local or api"),
    ],
)
def test_the_start_up_check_names_what_is_missing(data_dir, args, env, missing):
    assert missing in refusal(data_dir, *args, **env)


HOSTED = {"ALLOWED_HOSTS": "cards.example.org,127.0.0.1", "HTTPS": "on", "PROXY_COUNT": "1"}


def test_check_deploy_is_clean_with_the_documented_settings(data_dir):
    result = Site(data_dir, **HOSTED).manage("check", "--deploy", "--fail-level=WARNING")
    assert "no issues (2 silenced)" in result.stdout


def test_behind_a_proxy(data_dir):
    proxied = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}
    with Site(data_dir, workers=1, **HOSTED) as site:
        assert "POST /score is closed" in site.log.read_text()
        assert requests.get(site.url, allow_redirects=False).status_code == 301
        page = requests.get(site.url, headers=proxied)
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert all(cookie.secure for cookie in page.cookies)
        assert requests.post(f"{site.url}/score", json={}, headers=proxied).status_code == 401
        assert requests.get(site.url, headers=proxied | {"Host": "other"}).status_code == 400
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", site.port))


def test_manage_py_test_runs_pytest_away_from_the_users_data(tmp_path):
    site = Site(tmp_path, MONGODB_URI=f"mongodb://127.0.0.1:{free_port()}")
    result = site.manage("test", "game.test_table", "-k", "test_a_fresh_table", "--noinput")
    assert "1 passed" in result.stdout
    assert list(tmp_path.iterdir()) == []
