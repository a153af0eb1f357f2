"""Each reason that the database can't be used is named, in one line."""

import sys

import pytest
from django.db import IntegrityError, OperationalError
from pymongo.errors import BulkWriteError, OperationFailure

from benchmarks.players import Browser
from benchmarks.processes import Mongod, Site
from blackjack_site.mongo import errors
from tests.site.test_commands import refusal
from tests.support.certificates import self_signed

NO_DNS = {
    "MONGODB_URI": "mongodb+srv://host:hunter2@cluster.cards.test/db",
    "DJANGO_SETTINGS_MODULE": "tests.support.no_dns",
}


def test_a_failed_srv_lookup(data_dir):
    line = refusal(data_dir, "migrate", **NO_DNS)
    assert "DNS lookup of cluster.cards.test failed" in line
    assert "hunter2" not in line


def test_a_worker_that_starts_during_a_failed_lookup_lives_on(data_dir):
    site = Site(data_dir, **NO_DNS)
    serve = f"from blackjack_site import server; server.serve('127.0.0.1', {site.port}, 1)"
    site.command = [sys.executable, "-c", serve]
    site.is_ready = lambda: Browser(site.port).request("/tables/")[0] == 200
    with site:
        assert Browser(site.port).request("/healthz")[0] == 503
    assert "DNS lookup" in site.log.read_text()
    assert "Traceback" not in site.log.read_text()


def test_an_untrusted_certificate(data_dir):
    pem = self_signed(data_dir / "mongod.pem")
    tls = "--tlsMode=allowTLS", f"--tlsCertificateKeyFile={pem}", f"--tlsCAFile={pem}"
    with Mongod(data_dir / "db", *tls) as mongod:
        line = refusal(data_dir, "migrate", MONGODB_URI=f"mongodb://{mongod.address}/?tls=true")
    assert "certificate" in line
    assert "tlsCAFile" in line


def test_too_little_disk_to_build_an_index(data_dir):
    wants_terabytes = "--setParameter=indexBuildMinAvailableDiskSpaceMB=8000000"
    with Mongod(data_dir / "db", wants_terabytes) as mongod:
        line = refusal(data_dir, "migrate", "-v0", MONGODB_URI=f"mongodb://{mongod.address}")
    assert "500 MB free" in line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("you are over your space quota, using 512 MB of 512 MB", "over its quota"),
        ("cannot create a new collection -- already using 500 collections", "over its quota"),
        ("bad auth : Authentication failed.", "denied access"),
        ("user is not allowed to do action [find] on [cards.rounds]", "denied access"),
        ("something new", "refused a command"),
    ],
)
def test_atlas_gives_one_code_to_many_causes(settings, text, cause):
    settings.MONGODB_URI = "mongodb+srv://host:hunter2@cluster.cards.test"
    error = OperationFailure(text, 8000)
    assert errors.is_outage(error)
    assert cause in errors.advice(error)


@pytest.mark.parametrize(
    ("failed_waits", "kind"), [([], IntegrityError), ([{"code": 100}], OperationalError)]
)
def test_an_orm_duplicate_does_not_hide_a_failed_wait_for_other_members(failed_waits, kind):
    error = BulkWriteError({"writeErrors": [{"code": 11000}], "writeConcernErrors": failed_waits})
    assert isinstance(errors.translate(error, "INSERT"), kind)
