"""The Python that the user docs show is what a release promises."""

import re
from datetime import UTC, datetime

from django.db.models import Count

from benchmarks.processes import ROOT
from scores.models import Round
from tests.support.factories import RoundFactory


def test_the_example_queries(db):
    wanted = RoundFactory(played_at=datetime(2026, 12, 25, 9, tzinfo=UTC), hand=["KH", "QC"])
    RoundFactory.create_batch(2, table="casino", hand=["2C"], dealer={"total": 21})
    (block,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/queries.md").read_text(), re.DOTALL)
    found = [list(eval(line, {"Round": Round, "Count": Count})) for line in block.splitlines()]
    assert found == [[wanted], [{"table": "casino", "id__count": 2}]]
    assert Round.objects.collection.count_documents({}) == 3
