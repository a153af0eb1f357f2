"""The Python and the collections that the docs show are what a release promises."""

import re
from datetime import UTC, datetime
from fnmatch import fnmatchcase

import requests
from pymongo import MongoClient

from benchmarks.processes import ROOT, Site
from blackjack_site.embedded.folder import Folder
from scores.models import Round
from tests.support.factories import RoundFactory
from tests.support.player import JSON, PASSWORD


def test_the_example_queries(db, capsys):
    wanted = RoundFactory(played_at=datetime(2026, 12, 25, 9, tzinfo=UTC), hand=["KH", "QC"])
    RoundFactory.create_batch(2, table="casino", hand=["2C"], dealer={"total": 21})
    (block,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/queries.md").read_text(), re.DOTALL)
    exec(block, {})
    assert capsys.readouterr().out.splitlines() == [
        f"<RoundQuerySet [{wanted!r}]>",
        "<RoundQuerySet [{'table': 'casino', 'id__count': 2}]>",
    ]
    for lookup in ({"hand__any": ["KH", "KS"]}, {"hand__at_least": (2, ["KH", "QC"])}):
        assert list(Round.objects.filter(**lookup)) == [wanted]
    assert Round.objects.collection.count_documents({}) == 3


def test_a_script_can_read_the_databases_address(tmp_path):
    uri = "mongodb://127.0.0.1:1/cards"
    show = "from django.conf import settings; print(settings.MONGODB_URI)"
    assert Site(tmp_path, MONGODB_URI=uri).manage("shell", "-v0", "-c", show).stdout == f"{uri}\n"


def test_the_data_page_names_every_collection(data_dir):
    with Site(data_dir, workers=1, RATE_LIMITS="on") as site, requests.Session() as browser:
        browser.headers.update(JSON)
        browser.get(site.url).raise_for_status()
        browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
        browser.post(f"{site.url}/table/classic/deal/", {"step": 0}).raise_for_status()
        account = {"username": "Ada", "password": PASSWORD}
        browser.post(f"{site.url}/account/signup/", account).raise_for_status()
        for page in ("review", "strategy", "learn/drill"):
            browser.get(f"{site.url}/{page}/").raise_for_status()
        with MongoClient(Folder(data_dir / "mongodb").uri) as client:
            made = client.blackjack.list_collection_names()

    first_cells = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/data.md").read_text(), re.MULTILINE)
    named = re.findall(r"`(.*?)`", " ".join(first_cells))
    assert [name for name in made if not any(fnmatchcase(name, each) for each in named)] == []
    assert [each for each in named if not any(fnmatchcase(name, each) for name in made)] == []
