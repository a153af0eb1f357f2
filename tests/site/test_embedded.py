"""The embedded server's life, seen from real commands."""

import os
import signal
import subprocess
import sys

import pytest
from pymongo import MongoClient

from benchmarks.processes import ROOT, environment, wait_until
from blackjack_site.embedded.folder import Folder, held

HOLD = "from django.db import connection; connection.cursor(); print(flush=True); input()"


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
    return int((folder.data / "mongod.lock").read_text())


def connect(folder):
    return MongoClient("127.0.0.1", folder.port, journal=True)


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
        wait_until(lambda: pid(folder) != server and folder.serving(), "a new server")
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


def test_a_mongod_on_the_path_is_used_and_its_failure_is_one_line(tmp_path, command):
    (tmp_path / "mongod").write_text("#!/bin/sh\necho broken; exit 3\n")
    (tmp_path / "mongod").chmod(0o755)
    _, errors = command(PATH=str(tmp_path)).communicate()
    (line,) = errors.splitlines()
    assert "didn't start" in line
    assert (tmp_path / "mongodb/mongod.log").read_text() == "broken\n"
