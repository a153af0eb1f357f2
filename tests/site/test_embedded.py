"""The embedded server's life, seen from real commands."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from pymongo import MongoClient
from pymongo.errors import OperationFailure
from rattler.exceptions import SolverError

from benchmarks.processes import ROOT, environment, wait_until
from blackjack_site.embedded import binary
from blackjack_site.embedded.folder import Folder, held

HOLD = "from django.db import connection; connection.cursor(); print(flush=True); input()"
# What an old `mongod` says to `--version`, and to newer data.
OLD_MONGOD = "echo 'db version v6.0.1'; echo 'Wrong mongod version'; exit 62"


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "mongodb")


@pytest.fixture
def command(tmp_path):
    """Start a command that needs the database, and that ends when it is sent a line."""
    started = []

    def start(**env):
        process = subprocess.Popen(
            [sys.executable, "manage.py", "shell", "-v0", "-c", HOLD],
            cwd=ROOT, env=environment(tmp_path, **env), text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        )  # fmt: skip
        started.append(process)
        process.stdout.readline()
        return process

    yield start
    for process in started:
        if process.poll() is None:
            process.communicate("\n")


def pid(folder):
    """None while the file is empty, as it is for a moment when a server starts."""
    text = (folder.data / "mongod.lock").read_text()
    return int(text) if text else None


def keeper_of(server):
    return int(Path(f"/proc/{server}/stat").read_text().split()[3])


def connect(folder):
    return MongoClient(folder.uri, journal=True)


def other_mongod(folder, script):
    """A PATH on which another program comes first."""
    (folder / "mongod").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "mongod").chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def test_it_is_local_is_shared_and_stops_with_the_last_command(folder, command):
    first = command()
    server, second = pid(folder), command()
    with connect(folder) as client:
        assert client.admin.command("getCmdLineOpts")["parsed"]["net"]["bindIp"] == "127.0.0.1"
    first.communicate("\n")
    assert (folder.serving(), pid(folder)) == (True, server)
    second.communicate("\n")
    assert not folder.serving()


def test_it_stops_when_its_command_is_killed(folder, command):
    command().kill()
    wait_until(lambda: not held(folder.keeper_lock), "the keeper to leave")
    assert not folder.serving()


def test_it_comes_back_when_it_is_killed(folder, command):
    command()
    server = pid(folder)
    with connect(folder) as client:
        client.test.notes.insert_one({})
        os.kill(server, signal.SIGKILL)
        wait_until(lambda: pid(folder) not in (None, server) and folder.serving(), "a new server")
        assert client.test.notes.count_documents({}) == 1


def test_it_recovers_from_stale_locks_and_keeps_its_data(folder, command):
    first = command()
    with connect(folder) as client:
        client.test.notes.insert_one({})
    first.communicate("\n")
    port = folder.port
    (folder.data / "mongod.lock").write_text(f"{os.getpid()}\n")
    (folder.leases / "12345").touch()
    second = command()
    assert folder.port == port
    with connect(folder) as client:
        assert client.test.notes.count_documents({}) == 1
    second.communicate("\n")
    assert not folder.serving()


def test_only_the_folders_owner_gets_in(folder, command):
    command().communicate("\n")
    # As a folder in format 2 is, once it has been copied.
    folder.key_file.unlink()
    folder.path.chmod(0o755)
    command()
    with MongoClient("127.0.0.1", folder.port) as stranger:
        for attempt in (
            lambda: stranger.blackjack.auth_user.find_one(),
            lambda: stranger.blackjack.notes.insert_one({}),
            lambda: stranger.admin.command("createUser", "me", pwd="mine", roles=["root"]),
            lambda: stranger.admin.command("shutdown"),
        ):
            with pytest.raises(OperationFailure, match="authentic"):
                attempt()
    assert [path.stat().st_mode & 0o077 for path in (folder.path, folder.key_file)] == [0, 0]
    assert folder.key_file.read_text() not in Path(f"/proc/{pid(folder)}/cmdline").read_text()


def test_a_working_mongod_on_the_path_is_used(tmp_path, folder, command):
    script = f'touch {tmp_path}/ran$#; exec {next(binary.candidates())} "$@"'
    command(PATH=other_mongod(tmp_path, script))
    assert folder.serving()
    assert len(list(tmp_path.glob("ran*"))) == 2  # For its version, and to serve.


@pytest.mark.parametrize(
    "script",
    [
        "kill -ILL $$",
        "echo 'db version v4.4.1'; exit 1",
        "echo 'db version v8.0.1'; kill -ABRT $$",
        "echo 'db version v8.0.1'; kill -KILL $$",
    ],
)
def test_a_mongod_on_the_path_that_fails_is_passed_over(tmp_path, folder, command, script):
    command(PATH=other_mongod(tmp_path, script))
    assert folder.serving()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("kill -ILL $$", "bin/mongod crashed (Illegal instruction)"),
        ("exit 0", "bin/mongod ended with status 0"),
        (OLD_MONGOD, "another version of MongoDB"),
    ],
)
def test_when_no_mongod_works_one_line_says_why(tmp_path, command, script, cause):
    fetched = tmp_path / "cache/blackjack/mongodb-8.0"
    (fetched / "bin").mkdir(parents=True)
    (fetched / "complete").touch()
    path = other_mongod(fetched / "bin", script)
    _, errors = command(PATH=path, XDG_CACHE_HOME=str(tmp_path / "cache")).communicate()
    (line,) = errors.splitlines()
    assert cause in line


def test_a_running_command_brings_back_a_killed_keeper_and_server(folder, command):
    command()
    server = pid(folder)
    with connect(folder) as client:
        client.test.notes.insert_one({})
        os.kill(keeper_of(server), signal.SIGKILL)
        os.kill(server, signal.SIGKILL)
        wait_until(lambda: pid(folder) not in (None, server) and folder.serving(), "a new server")
        assert client.test.notes.count_documents({}) == 1


@pytest.mark.skipif(bool(shutil.which("mongod")), reason="It needs the fetched mongod.")
@pytest.mark.parametrize("remembered", [True, False], ids=["remembered", "format 1"])
def test_a_folder_keeps_its_series_when_another_appears(tmp_path, folder, command, remembered):
    first = command()
    with connect(folder) as client:
        client.test.notes.insert_one({})
        series = client.server_info()["version"].rsplit(".", 1)[0]
    first.communicate("\n")
    assert folder.series == series
    if not remembered:
        folder.series_file.unlink()
    command(PATH=other_mongod(tmp_path, OLD_MONGOD))
    with connect(folder) as client:
        assert client.test.notes.count_documents({}) == 1
    assert folder.series == series


def test_a_new_keeper_leaves_a_paused_server_alone(folder, command):
    command()
    server = pid(folder)
    os.kill(keeper_of(server), signal.SIGKILL)
    time.sleep(0.1)
    wait_until(lambda: held(folder.keeper_lock), "a new keeper")
    os.kill(server, signal.SIGSTOP)
    time.sleep(2)
    os.kill(server, signal.SIGCONT)
    assert not folder.log.with_suffix(".previous.log").exists()


def test_it_starts_with_glibcs_rseq_switched_off(folder, command):
    command(GLIBC_TUNABLES="glibc.pthread.rseq=0:glibc.malloc.check=0")
    variables = Path(f"/proc/{pid(folder)}/environ").read_text().split("\0")
    assert "GLIBC_TUNABLES=glibc.malloc.check=0" in variables


@pytest.mark.parametrize("size", ["4k", "200k", "400m"])
def test_a_full_disk_is_named_in_one_line(tmp_path, size):
    """On a small file system, in a mount namespace of its own."""
    mount = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    if subprocess.run([*mount, f"mount -t tmpfs none {tmp_path}"], capture_output=True).returncode:
        pytest.skip("This system lets no user mount a file system.")
    script = f"mount -t tmpfs -o size={size} none {tmp_path} && {sys.executable} manage.py migrate"
    result = subprocess.run(
        [*mount, script], cwd=ROOT, env=environment(tmp_path), capture_output=True, text=True
    )
    (line,) = result.stderr.splitlines()
    assert "disk" in line
    assert "500 MB" in line


@pytest.mark.parametrize(
    ("built", "series", "fetched"),
    [
        (["7.0.34", "8.0.23", "8.3.7"], None, "8.0.23"),
        (["4.4.1", "6.0.16", "7.0.34"], None, "7.0.34"),
        (["7.0.34", "8.0.23"], "7.0", "7.0.34"),
        (["4.4.1"], None, None),
        (["8.0.23"], "7.0", None),
    ],
)
def test_which_build_is_fetched(tmp_path, monkeypatch, built, series, fetched):
    package = {"name": "mongodb", "build": "0", "build_number": 0, "subdir": "noarch"}
    packages = {f"mongodb-{v}-0.tar.bz2": package | {"version": v} for v in built}
    (tmp_path / "noarch").mkdir()
    (tmp_path / "noarch/repodata.json").write_text(json.dumps({"packages": packages}))
    monkeypatch.setattr(binary, "_CHANNEL", tmp_path.as_uri())
    solving = binary._solve(series, tmp_path / "downloads")
    if fetched:
        assert [str(record.version) for record in asyncio.run(solving)] == [fetched]
    else:
        with pytest.raises(SolverError):
            asyncio.run(solving)


def test_run_py_leaves_ctrl_c_to_its_command():
    """As it waits on Windows, where it can't hand over its process."""
    child = "import sys\ntry: print(flush=True); input()\nexcept KeyboardInterrupt: sys.exit(7)"
    parent = f"import run, sys; sys.exit(run.wait_for([sys.executable, '-c', {child!r}]))"
    process = subprocess.Popen(
        [sys.executable, "-c", parent],
        cwd=ROOT, start_new_session=True,
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
    )  # fmt: skip
    process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    assert (process.wait(), process.communicate()[1]) == (7, b"")
