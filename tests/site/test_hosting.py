"""The files of docs/hosting.md, as they stand there, with the real nginx on loopback."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import requests
from bson import ObjectId
from pymongo import MongoClient

from benchmarks.processes import ROOT, Process, Site, environment, free_port, wait_until
from blackjack_site.embedded.folder import Folder, held
from tests.support.certificates import self_signed
from tests.support.player import JSON

BLOCKS = re.findall(r"```\w*\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)
NGINX_ON_LOOPBACK = """daemon off; master_process off; pid pid; error_log stderr; events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    ssl_certificate site.pem; ssl_certificate_key site.pem;
    %s
}
"""


def program(name):
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    return shutil.which(name, path=path) or pytest.skip(f"No {name}: install it.")


class Server(Site):
    """The recipe's /srv/blackjack in a temporary folder, run by the service unit's command."""

    def __init__(self, home):
        super().__init__(home)
        self.home = home
        (home / ".env").write_text(self.block("# /srv/blackjack/.env"))
        command = home / "venv/bin/blackjack"
        command.parent.mkdir(parents=True)
        command.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{ROOT}/manage.py" "$@"\n')
        command.chmod(0o755)
        self.command = shlex.split(re.search("ExecStart=(.*)", self.block("[Service]"))[1])
        self.env = environment(home, BLACKJACK_ENV_FILE=str(home / ".env"))
        del self.env["BLACKJACK_DATA_DIR"]

    def block(self, mark):
        (text,) = (block for block in BLOCKS if mark in block)
        for old, new in {
            "/srv/blackjack": self.home,
            "/var/backups": self.home / "backups",
            "blackjack.example.org": "localhost",
            "8000": self.port,
        }.items():
            text = text.replace(old, str(new))
        return text

    def is_ready(self):
        return requests.get(f"{self.url}/healthz", headers={"Host": "localhost"}).ok

    def client(self):
        return MongoClient(Folder(self.home / "data/mongodb").uri)


class Proxy(Process):
    def __init__(self, server):
        folder, self.port = server.home / "nginx", free_port()
        self.url, config = f"https://localhost:{self.port}", folder / "config"
        folder.mkdir()
        # What Certbot does to the file.
        site = server.block("proxy_pass").replace("listen 80", f"listen 127.0.0.1:{self.port} ssl")
        config.write_text(NGINX_ON_LOOPBACK % site)
        self.authority = self_signed(folder / "site.pem")
        options = ["-p", str(folder), "-c", str(config), "-e", "stderr"]
        super().__init__([program("nginx"), *options], folder / "log")

    def browser(self):
        browser = requests.Session()
        browser.trust_env, browser.verify = False, str(self.authority)
        browser.headers["Origin"] = self.url
        return browser

    def is_ready(self):
        return self.browser().get(f"{self.url}/healthz").ok


def play_round(browser, url):
    state = browser.get(f"{url}/table/casino/", headers=JSON).json()
    while state["phase"] != "over":
        action = next(a for a in ("deal", "decline", "stay") if a in state["actions"])
        form = {
            "step": state["step"],
            "bet": 5,
            "csrfmiddlewaretoken": browser.cookies["csrftoken"],
        }
        response = browser.post(f"{url}/table/casino/{action}/", form, headers=JSON)
        assert response.status_code == 200, response.text
        state = response.json()
    return state


@pytest.fixture
def server(tmp_path, settings):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/static").symlink_to(settings.STATIC_ROOT)
    return Server(tmp_path)


def test_play_and_the_admin_through_the_proxy(server):
    proxy = Proxy(server)
    with server, proxy, proxy.browser() as browser:
        played = play_round(browser, proxy.url)["round"]
        assert all(cookie.secure for cookie in browser.cookies)
        show = server.block("admin-password").splitlines()[-1]
        password = subprocess.check_output(["sh", "-c", show], text=True).strip()
        form = {"username": "admin", "password": password, "next": "/admin/scores/round/export/"}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        assert played in browser.post(f"{proxy.url}/admin/login/", form).text


@pytest.mark.parametrize("ending", [Server.kill, Server.stop])
def test_a_cut_download_does_not_look_whole(server, ending):
    proxy = Proxy(server)
    with server, proxy, proxy.browser() as browser, server.client() as client:
        played = ObjectId(play_round(browser, proxy.url)["round"])
        rounds = client.blackjack.scores_round
        first = rounds.find_one(played) | {"counted": True}
        rounds.insert_many(first | {"_id": ObjectId()} for _ in range(20_000))
        download = browser.get(f"{proxy.url}/review/rounds.csv", stream=True)
        ending(server)
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            list(download.iter_content(2**16))
    wait_until(lambda: not held(Folder(server.home / "data/mongodb").keeper_lock), "MongoDB")


def test_the_nightly_backup_restores_a_players_table(server):
    home, proxy = server.home, Proxy(server)
    with server, proxy, proxy.browser() as browser:
        state = play_round(browser, proxy.url)
        # What systemd does for the unit: signal `play` alone, and wait for it to end.
        pid = server.process.pid
        (home / "systemctl").write_text(
            f'#!/bin/sh\necho "$@" >>{home}/calls\n[ $1 = start ] && exit\n'
            f"kill {pid}; until grep -q zombie /proc/{pid}/status; do sleep 0.1; done\n"
        )
        (home / "systemctl").chmod(0o755)
        path = {"PATH": f"{home}{os.pathsep}{os.environ['PATH']}"}
        subprocess.run(["sh", "-c", server.block("# /etc/cron.daily")], env=path, check=True)
        assert (home / "calls").read_text() == "stop blackjack\nstart blackjack\n"
        assert (home / "data/mongodb/data/mongod.lock").read_text() == ""

        (backup,) = (home / "backups/blackjack").iterdir()
        shutil.rmtree(home / "data")
        subprocess.run(["tar", "-xzf", backup], cwd=home, check=True)
        server.stop()
        server.start()
        assert browser.get(f"{proxy.url}/table/casino/", headers=JSON).json() == state


def test_systemd_accepts_the_unit(server):
    unit = server.home / "blackjack.service"
    unit.write_text(server.block("[Service]"))
    result = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True)
    assert (result.returncode, b"blackjack" in result.stderr) == (0, False)
