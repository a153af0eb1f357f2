"""The Python that the user docs show is what a release promises."""

import re
from datetime import UTC, datetime

from django.db.models import Count

from benchmarks.processes import ROOT, Site
from scores.models import Round
from tests.support.factories import RoundFactory


def test_the_example_queries(db):
    wanted = RoundFactory(played_at=datetime(2026, 12, 25, 9, tzinfo=UTC), hand=["KH", "QC"])
    RoundFactory.create_batch(2, table="casino", hand=["2C"], dealer={"total": 21})
    (block,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/queries.md").read_text(), re.DOTALL)
    found = [list(eval(line, {"Round": Round, "Count": Count})) for line in block.splitlines()]
    assert found == [[wanted], [{"table": "casino", "id__count": 2}]]
    for lookup in ({"hand__any": ["KH", "KS"]}, {"hand__at_least": (2, ["KH", "QC"])}):
        assert list(Round.objects.filter(**lookup)) == [wanted]
    assert Round.objects.collection.count_documents({}) == 3


def test_a_script_can_read_the_databases_address(tmp_path):
    uri = "mongodb://127.0.0.1:1/cards"
    show = "from django.conf import settings; print(settings.MONGODB_URI)"
    assert Site(tmp_path, MONGODB_URI=uri).manage("shell", "-v0", "-c", show).stdout == f"{uri}\n"
