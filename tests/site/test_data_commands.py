"""`dumpdata`, `loaddata` and `dbshell`."""

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.core.management import CommandError, call_command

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
        Round.objects.update(table="simple")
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


def test_dbshell_runs_mongosh_on_the_sites_database(db, tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CommandError, match="While the site is running") as refusal:
        call_command("dbshell")
    uri = str(refusal.value).split()[-1]
    database = Round.objects.collection.database
    host, port = database.client.address
    assert uri.startswith(f"mongodb://{host}:{port}/{database.name}?")
    (tmp_path / "mongosh").symlink_to("/bin/echo")
    call_command("dbshell", "--", "--quiet")
    assert capfd.readouterr().out == f"{uri} --quiet\n"


@pytest.mark.parametrize(
    ("uri", "shown"),
    [
        ("mongodb://me:s%40t@a:1,[::1]:2/bj?tls=true", "mongodb://me@a:1,[::1]:2/bj?tls=true"),
        ("mongodb+srv://me:secret@c.example", "mongodb+srv://me@c.example/bj?authSource=admin"),
        ("mongodb://me:secret@a/?authSource=x", "mongodb://me@a/bj?authSource=x"),
        ("mongodb://a?tlsCertificateKeyFilePassword=secret", "mongodb://a/bj"),
    ],
)
def test_dbshell_shows_no_password(uri, shown, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CommandError) as refusal:
        Shell.settings_to_cmd_args_env({"CLIENT": {"host": uri}, "NAME": "bj"}, [])
    assert str(refusal.value).endswith(f" to {shown}")
