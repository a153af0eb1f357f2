import json
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from benchmarks.processes import ROOT, environment
from blackjack_site.env import NAMES, Env, database_name, secret_key


@pytest.fixture
def env(tmp_path, monkeypatch):
    monkeypatch.delenv("BLACKJACK_ENV_FILE")

    def read(content):
        (tmp_path / ".env").write_bytes(content)
        return Env(tmp_path / ".env")

    return read


@pytest.mark.parametrize(
    "content",
    [
        b"DECK_SOURCE=api",
        b"\xef\xbb\xbfDECK_SOURCE=api\r\nDEBUG=\r\n",
        b"# a comment\n  deck_source = API  \n",
        b'export DECK_SOURCE="api" # why\n',
    ],
)
def test_a_file_as_people_save_it(env, content):
    assert env(content).choice("DECK_SOURCE", "local", "api") == "api"


def test_the_environment_wins_and_dollars_stay(env, monkeypatch):
    monkeypatch.setenv("DEBUG", "No")
    read = env(b"DEBUG=on\nSECRET_KEY=a${b}$c")
    assert (read.switch("DEBUG"), read.text("SECRET_KEY")) == (False, "a${b}$c")


def test_a_named_file_must_exist(tmp_path, monkeypatch):
    monkeypatch.setenv("BLACKJACK_ENV_FILE", str(tmp_path / "typo.env"))
    with pytest.raises(ImproperlyConfigured, match="typo"):
        Env(tmp_path / ".env")


def test_hosts_with_any_separator(env):
    assert env(b"H=A.org, b.org;c.org [::1]").hosts("H") == ["a.org", "b.org", "c.org", "[::1]"]


@pytest.mark.parametrize(
    ("content", "method", "cause"),
    [
        ("X=on".encode("utf-16"), "text", "not UTF-8"),
        ("X=on".encode("utf-16-le"), "text", "saved as UTF-8"),
        (b"A=1\nX: on", "text", "line 2"),
        (b"X=maybe", "switch", "X must be on or off"),
        (b"X=-1", "number", "whole number"),
        (b"X=https://a.org", "hosts", "no scheme or port"),
    ],
)
def test_a_bad_file_names_its_cause(env, content, method, cause):
    with pytest.raises(ImproperlyConfigured, match=cause):
        getattr(env(content), method)("X")


@pytest.mark.parametrize(
    ("uri", "name"),
    [
        ("", "blackjack"),
        ("mongodb://a:1,b:2/?replicaSet=rs", "blackjack"),
        ("mongodb+srv://user:p%40ss@cluster.example.org/cards?w=majority", "cards"),
    ],
)
def test_the_databases_name(uri, name):
    assert database_name(uri) == name


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    assert secret_key(tmp_path / "a") == secret_key(tmp_path / "a") != secret_key(tmp_path / "b")
    assert (tmp_path / "a/secret-key").stat().st_mode & 0o077 == 0


def test_the_example_file_names_every_setting_and_changes_no_default(tmp_path):
    example = ROOT / ".env.example"
    assert all(f"{name}=" in example.read_text() for name in NAMES)
    show = "import json, blackjack_site.settings as s; print(json.dumps([s.DEBUG, s.PUBLIC]))"
    env = environment(tmp_path, BLACKJACK_ENV_FILE=str(example))
    output = subprocess.check_output([sys.executable, "-c", show], cwd=ROOT, env=env)
    assert json.loads(output) == [False, False]
