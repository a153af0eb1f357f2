"""`backup` and `restore`, with the real tools, on a server that another application shares."""

import os
import shutil
import subprocess

import pytest
from pymongo import MongoClient

from benchmarks.processes import Mongod, Site

pytestmark = pytest.mark.skipif(not shutil.which("mongodump"), reason="No MongoDB Database Tools.")
ADD_ROUND = "shell", "-v0", "-c", "from tests.support.factories import *; RoundFactory()"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its URI, which names no database, as Atlas's doesn't."""
    with Mongod(tmp_path_factory.mktemp("shared"), "--auth") as mongod, mongod.client() as client:
        client.admin.command("createUser", "host", pwd="hunter2", roles=["root"])
        yield f"mongodb://host:hunter2@{mongod.address}/"


def watching(folder):
    """A PATH on which the tools note their arguments, as any user of the machine could."""
    for tool in ("mongodump", "mongorestore"):
        script = f'#!/bin/sh\necho "$@" >>{folder}/arguments\nexec {shutil.which(tool)} "$@"\n'
        (folder / tool).write_text(script)
        (folder / tool).chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


@pytest.mark.parametrize("database", ["", "cards?authSource=admin"])
def test_a_restore_leaves_other_databases_alone(server, tmp_path, database):
    site = Site(tmp_path, MONGODB_URI=server + database, PATH=watching(tmp_path))
    own, whole_server = tmp_path / "own.gz", tmp_path / "all.gz"
    site.manage("migrate")
    site.manage(*ADD_ROUND)
    with MongoClient(server + database) as client:
        rounds, orders = client.get_default_database("blackjack").scores_round, client.shop.orders
        orders.drop()
        orders.insert_one({})
        assert site.manage("backup", own).returncode == 0
        subprocess.run(["mongodump", server, "--gzip", f"--archive={whole_server}"], check=True)
        orders.insert_one({})
        for archive in (own, whole_server):
            rounds.insert_one({})
            assert site.manage("restore", archive).returncode == 0
            assert (rounds.count_documents({}), orders.count_documents({})) == (1, 2)
    assert own.stat().st_mode & 0o077 == 0
    assert "hunter2" not in (tmp_path / "arguments").read_text()

    good = own.read_bytes()
    other = Site(tmp_path, MONGODB_URI=f"{server}typo?authSource=admin")
    assert "is empty" in other.manage("backup", own).stderr
    assert "no database named typo" in other.manage("restore", own).stderr
    assert own.read_bytes() == good


def test_the_embedded_database_too_and_a_cut_file_changes_nothing(tmp_path):
    site, backup, cut = Site(tmp_path), tmp_path / "backup.gz", tmp_path / "cut.gz"
    script = f"""
import pytest
from django.core.management import CommandError, call_command as run
from tests.support.factories import RoundFactory
run("migrate", verbosity=0); RoundFactory(); run("backup", "{backup}"); RoundFactory()
open("{cut}", "wb").write(open("{backup}", "rb").read()[:-40])
pytest.raises(CommandError, run, "restore", "{cut}"); run("recount")
run("restore", "{backup}"); run("recount")
"""
    result = site.manage("shell", "-v0", "-c", script)
    assert result.stdout.splitlines()[1::2] == [
        "The tally matches all 2 rounds.",
        "The tally matches all 1 rounds.",
    ], result.stderr
