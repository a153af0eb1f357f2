import json
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from benchmarks.processes import ROOT, Site, environment
from blackjack_site.env import NAMES, Env, database_name, secret_key


@pytest.fixture
def env(tmp_path, monkeypatch):
    monkeypatch.delenv("BLACKJACK_ENV_FILE")
    monkeypatch.delenv("BLACKJACK_DATA_DIR")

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


def test_the_environment_wins_and_plain_dollars_stay(env, monkeypatch):
    monkeypatch.setenv("DEBUG", "No")
    read = env(b"DEBUG=on\nSECRET_KEY=a$b$c")
    assert (read.switch("DEBUG"), read.text("SECRET_KEY")) == (False, "a$b$c")


@pytest.mark.parametrize(
    ("name", "value"),
    [("PUBLIC", r"C:\Users\Public"), ("DEBUG", "express:*"), ("DEBUG", "*"), ("DEBUG", "online")],
)
def test_another_programs_value_is_passed_over(env, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert not env(b"").switch(name)
    assert env(f"{name}=on".encode()).switch(name)


def test_a_mistyped_public_is_not_taken_for_off(env, monkeypatch):
    monkeypatch.setenv("PUBLIC", "onn")
    with pytest.raises(ImproperlyConfigured, match="PUBLIC must be on or off"):
        env(b"").switch("PUBLIC")


def test_a_command_runs_in_what_windows_and_node_set(tmp_path):
    site = Site(tmp_path, PUBLIC=r"C:\Users\Public", DEBUG="express:*")
    assert "no issues" in site.manage("check").stdout


@pytest.mark.parametrize(
    ("value", "folder"),
    [
        ("data", "data"),
        ("./my data/", "my data"),
        ("${HOME}/data", "home/data"),
        ('"~/data"', "home/data"),
        ("${UNSET:-other}/data", "other/data"),
    ],
)
def test_the_data_folder_does_not_follow_the_working_folder(
    env, tmp_path, monkeypatch, value, folder
):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    read = env(f"BLACKJACK_DATA_DIR={value}".encode())
    assert read.path("BLACKJACK_DATA_DIR", ROOT) == tmp_path / folder


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r'BLACKJACK_DATA_DIR="C:\Users\ada\blackjack"', "control character"),
        (r'BLACKJACK_DATA_DIR="\tables"', "control character"),
        ("BLACKJACK_DATA_DIR=${NO_SUCH}/data", "not set"),
        ("BLACKJACK_DATA_DIR=$HOME/data", "plain path"),
        ("BLACKJACK_DATA_DIR=%APPDATA%/data", "plain path"),
        ("BLACKJACK_DATA_DIR=~data", "plain path"),
        ("BLACKJACK_DATA_DIR=“/srv/data”", "plain path"),
        ("BLACKJACK_DATA_DIR==/srv/data", "plain path"),
        ("BLACKJACK_DATA_DIR=/srv/data;", "plain path"),
        (r"BLACKJACK_DATA_DIR=D:\data", "plain path"),
        ("BLACKJACK_DATA_DIR=a\nblackjack_data_dir=b", "line 2: BLACKJACK_DATA_DIR is set twice"),
        ("# mine\n\n\nMONGO_URI=mongodb://a:hunter2@b", "line 4: .* mean MONGODB_URI"),
        ("DATABASE_URL=mongodb+srv://a:hunter2@b", "mean MONGODB_URI"),
        ("MONGODB_URL=b", "mean MONGODB_URI"),
        ("DATA_DIR=b", "mean BLACKJACK_DATA_DIR"),
        ("BLACKJACK_DATA=b", "BLACKJACK_DATA is not a setting"),
        ("MONGODB_URI=\nMONGO_URI=mongodb://b", "mean MONGODB_URI"),
        ("ATLAS=\nMONGODB_URI=${ATLAS}", "empty or not set"),
        ("SECRET_KEY=hunter2MONGODB_URI=mongodb://b", "run into SECRET_KEY"),
        ("DJANGO_SECRET_KEY=hunter2", "mean SECRET_KEY"),
        ("BLACKJAK_DATA_DIR=b", "mean BLACKJACK_DATA_DIR"),
        ("BLACK_JACK_DATA_DIR=b", "mean BLACKJACK_DATA_DIR"),
        ("D=${NO_SUCH}/a\nBLACKJACK_DATA_DIR=${D}/b", "line 1: D uses"),
        ("BLACKJACK_DATA_DIR=/srv/data# mine", "plain path"),
        ("SIGNUP=off", "mean SIGNUPS"),
    ],
)
def test_a_slip_stops_the_site(env, text, cause):
    with pytest.raises(ImproperlyConfigured, match=cause) as refusal:
        env(text.encode()).path("BLACKJACK_DATA_DIR", ROOT)
    assert "hunter2" not in str(refusal.value)


def test_other_names_may_share_the_file(env):
    others = b"AWS_SECRET_KEY=a\nPUBLIC_IP=1\nDATABASE_URL=postgres://a\nMONGO_URI=mongodb://a\n"
    assert env(others + b"MONGODB_URI=${MONGO_URI}/b").text("MONGODB_URI") == "mongodb://a/b"


def test_an_empty_variable_does_not_hide_the_files_database(env, monkeypatch):
    monkeypatch.setenv("MONGODB_URI", "")
    assert env(b"").text("MONGODB_URI") == ""
    with pytest.raises(ImproperlyConfigured, match="empty in the environment"):
        env(b"MONGODB_URI=mongodb://a/b")


def test_a_file_that_notepad_renamed_is_not_passed_over(env, tmp_path):
    (tmp_path / ".env.txt").touch()
    with pytest.raises(ImproperlyConfigured, match=r"named \.env"):
        Env(tmp_path / ".env")


@pytest.mark.parametrize("name", ["cards#mine", "cards&w=1", "cards;", "<database>"])
def test_a_slip_in_the_uri_is_not_taken_for_the_databases_name(name):
    with pytest.raises(ImproperlyConfigured, match="MONGODB_URI must look like"):
        database_name(f"mongodb://a/{name}")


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
