"""One test for each thing that djongo gets wrong by itself."""

import pytest
from django.contrib.auth.models import Group, User
from django.core.management import call_command
from django.db import (
    DataError,
    IntegrityError,
    NotSupportedError,
    OperationalError,
    connection,
    transaction,
)
from django.db.models import Count, F

from benchmarks.processes import Mongod, free_port, wait_until
from blackjack_site.mongo import base, parsing
from tests.support.races import at_once

pytestmark = pytest.mark.django_db


@pytest.fixture
def users():
    return User.objects.bulk_create(
        User(username=name, last_name=last, is_staff=name == "b(x")
        for name, last in [("a.c", "one"), ("abc", "one"), ("b(x", "two"), ("50%", '{"a": "("}')]
    )


def names(queryset):
    return sorted(queryset.values_list("username", flat=True))


def test_values_order_by_group_by_and_like(users):
    ordered = User.objects.filter(username__startswith="a").order_by("-username")
    assert [user.username for user in ordered] == ["abc", "a.c"]
    grouped = User.objects.filter(is_staff=False).values("last_name").annotate(n=Count("id"))
    assert {"last_name": "one", "n": 2} in grouped


def test_a_query_is_parsed_once_whatever_its_values(users):
    User.objects.get(username="abc")
    misses = parsing.parse.cache_info().misses
    assert User.objects.get(username="a.c").username == "a.c"
    assert parsing.parse.cache_info().misses == misses


def test_columns_by_position_and_exists(users):
    assert User.objects.values_list("username").order_by("username")[0] == ("50%",)
    assert User.objects.filter(username="abc").exists()
    assert not User.objects.filter(username="nobody").exists()


def test_a_boolean_filter(users):
    assert names(User.objects.filter(is_staff=True)) == ["b(x"]
    assert User.objects.filter(is_staff=False).count() == 3


@pytest.mark.parametrize(
    ("term", "found"), [("(X", ["b(x"]), (".", ["a.c"]), ("%", ["50%"]), ("\\", []), ("\0", [])]
)
def test_a_search_term_is_no_pattern(users, term, found):
    assert names(User.objects.filter(username__icontains=term)) == found


def test_a_search_term_is_no_json(users):
    assert names(User.objects.filter(last_name__iexact='{"A": "("}')) == ["50%"]


def test_closing_one_threads_connection_leaves_the_others_open(users):
    rows = User.objects.iterator(chunk_size=1)
    next(rows)
    at_once(lambda: (User.objects.count(), connection.close()))
    assert len(list(rows)) == User.objects.count() - 1 == 3


def test_a_duplicate_key_even_inside_atomic():
    Group.objects.create(name="secret name")
    with pytest.raises(IntegrityError) as caught, transaction.atomic():
        Group.objects.create(name="secret name")
    assert "secret name" not in str(caught.value)


@pytest.mark.parametrize("fetch", ["fetchone", "fetchmany", "fetchall"])
def test_a_lost_server_on_writes_and_on_fetches(fetch):
    client = {"host": f"mongodb://127.0.0.1:{free_port()}", "serverSelectionTimeoutMS": 20}
    cursor = base.DatabaseWrapper(connection.settings_dict | {"CLIENT": client}, "lost").cursor()
    with pytest.raises(OperationalError):
        cursor.execute('DELETE FROM "auth_group" WHERE "auth_group"."id" = %s', [1])
    cursor.execute('SELECT "auth_group"."id" FROM "auth_group"')
    with pytest.raises(OperationalError):
        getattr(cursor, fetch)()


def test_what_cannot_be_done_says_which_kind_of_error_it_is(users):
    with pytest.raises(NotSupportedError):
        User.objects.update(id=F("id") + 1)
    with pytest.raises(DataError):
        User.objects.filter(username="\ud800").exists()


def test_an_update_of_every_row(users):
    assert (
        User.objects.update(last_name="same") == User.objects.filter(last_name="same").count() == 4
    )


def test_a_large_bulk_insert():
    Group.objects.bulk_create(Group(name=str(n)) for n in range(3000))
    assert Group.objects.count() == 3000


def test_migrations_go_back_and_forth_quietly_and_match_the_models(capsys):
    call_command("migrate", "scores", "zero", verbosity=0)
    call_command("migrate", verbosity=0)
    call_command("makemigrations", check=True, verbosity=0)
    assert capsys.readouterr().out == ""


def test_a_replica_set_waits_for_a_majority(tmp_path):
    with Mongod(tmp_path, "--replSet=one") as mongod, mongod.client() as client:
        client.admin.command("replSetInitiate")
        wait_until(lambda: mongod.hello()["isWritablePrimary"], "a primary")
        options = connection.settings_dict["CLIENT"] | {"host": f"mongodb://{mongod.address}"}
        member = base.DatabaseWrapper(connection.settings_dict | {"CLIENT": options}, "member")
        assert member.collection("any").write_concern.document == {"w": "majority", "j": True}


def test_a_lone_server_waits_for_its_journal():
    assert connection.cursor().db_conn.write_concern.document == {"w": 1, "j": True}
