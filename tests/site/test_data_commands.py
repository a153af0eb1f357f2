"""`dumpdata`, `loaddata` and `dbshell`."""

import json
from pathlib import Path

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.core.management import CommandError, call_command
from pymongo import MongoClient

from benchmarks.processes import Site
from blackjack_site.mongo.shell import Shell
from game.models import Session
from learn.models import Learner
from scores.models import Round, Tally
from tests.support.factories import RoundFactory, StaffFactory
from tests.support.student import Student


@pytest.fixture
def played(casino):
    """Rounds that are counted, reviewed and neither, a round under way, a drill and an admin."""
    for _ in range(3):
        casino.play_round()
    RoundFactory(report_id="=é")
    Tally.objects.fold()
    casino.client.get("/review/")
    casino.play_round()
    Student(casino.client).drill(3)
    casino.do("deal")
    StaffFactory(may=["view_round"]).groups.add(Group.objects.create(name="dealers"))
    return casino


def everything():
    return [
        *(
            list(model.objects.order_by("pk").values())
            for model in (Round, Session, User, Group, Learner)
        ),
        [(user.get_all_permissions(), list(user.groups.all())) for user in User.objects.all()],
        Tally.objects.counts("wins"),
        Tally.objects.counts("days"),
    ]


@pytest.mark.parametrize("form", ["json", "jsonl", "xml"])
def test_a_dump_restores_an_empty_database(played, tmp_path, form):
    review = played.client.get("/review/").context["summary"]
    before = everything()
    dump = tmp_path / f"dump.{form}"
    call_command("dumpdata", format=form, output=dump, verbosity=0)
    ids = set(Permission.objects.values_list("pk", flat=True))
    call_command("flush", interactive=False, verbosity=0)
    assert not Round.objects.exists()
    assert not ids & set(Permission.objects.values_list("pk", flat=True))
    call_command("loaddata", dump, verbosity=0)
    assert everything() == before
    assert played.client.get("/review/").context["summary"] == review
    assert played.state == played.look()
    assert played.finish()["phase"] == "over"


@pytest.mark.parametrize("labels", [["scores"], ["scores.Round", "scores.Tally"]])
@pytest.mark.parametrize("change", ["none", "delete", "replace"])
def test_loading_rounds_over_rounds_keeps_the_tally_right(played, tmp_path, labels, change):
    before = everything()
    call_command("dumpdata", *labels, output=tmp_path / "dump.json", verbosity=0)
    if change == "delete":
        Round.objects.all().delete()
    elif change == "replace":
        Round.objects.collection.update_many({}, {"$set": {"table": "simple"}})
        Tally.objects.recount(repair=True)
    call_command("loaddata", tmp_path / "dump.json", verbosity=0)
    assert everything() == before


def test_a_dump_moves_to_a_new_data_folder(played, data_dir):
    call_command("dumpdata", output=data_dir / "dump.json", verbosity=0)
    script = (
        "from django.core.management import call_command as run;"
        f"run('loaddata', {str(data_dir / 'dump.json')!r}, verbosity=0); run('recount');"
        "print(User.objects.create(username='new').pk)"
    )
    assert Site(data_dir).manage("shell", "-v0", "-c", script).stdout.splitlines() == [
        f"The tally matches all {Round.objects.count()} rounds.",
        str(User.objects.get().pk + 1),
    ]


@pytest.mark.parametrize("exists", [False, True])
def test_only_its_owner_can_read_a_dump(db, tmp_path, exists):
    dump = tmp_path / "dump.json.gz"
    if exists:
        dump.touch(mode=0o644)
    call_command("dumpdata", output=str(dump), verbosity=0)
    assert dump.stat().st_mode & 0o077 == 0


def test_dbshell_says_how_another_client_gets_in(db, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CommandError, match="While the site is running") as refusal:
        call_command("dbshell")
    *_, key_file, _, uri = str(refusal.value).split()
    RoundFactory()
    with MongoClient(uri, password=Path(key_file).read_text()) as client:
        assert client.get_database().scores_round.count_documents({}) == 1


@pytest.mark.parametrize(("parameters", "stays"), [(["--quiet"], True), (["--eval", "1"], False)])
def test_dbshell_keeps_the_password_out_of_its_arguments(tmp_path, monkeypatch, parameters, stays):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "mongosh").touch(mode=0o700)
    uri = "mongodb://me:hunter2@a/"
    args, env = Shell.settings_to_cmd_args_env({"CLIENT": {"host": uri}, "NAME": "bj"}, parameters)
    assert "hunter2" not in str(args)
    assert (env, "--shell" in args) == ({"MONGODB_URI": uri}, stays)


def test_a_dump_from_format_2_loads(casino, tmp_path):
    state = casino.do("deal")
    call_command("dumpdata", "game", output=tmp_path / "dump.json", verbosity=0)
    (session,) = json.loads((tmp_path / "dump.json").read_text())
    session["fields"] |= {"old_key": "", "old_key_until": None, "data": "", "data_until": None}
    (tmp_path / "dump.json").write_text(json.dumps([session]))
    Session.objects.all().delete()
    call_command("loaddata", tmp_path / "dump.json", verbosity=0)
    assert casino.look() == state
