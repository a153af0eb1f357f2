"""Django's query API against plain Python on the same rows: each query is right, or refused.

The lookups, aggregates and methods are those of Django's QuerySet reference.
"""

import operator
import random
import re
import statistics
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from bson import ObjectId
from django.contrib.auth.models import Group, User
from django.db import NotSupportedError, models
from django.db.models import (
    Avg,
    Case,
    Count,
    Exists,
    F,
    FilteredRelation,
    Max,
    Min,
    OuterRef,
    Q,
    StdDev,
    Subquery,
    Sum,
    Value,
    Variance,
    When,
    Window,
)  # fmt: skip
from django.db.models.functions import Coalesce, Length, Lower, RowNumber, TruncDate, TruncDay
from django.utils import timezone

from scores.models import Round

pytestmark = pytest.mark.django_db

START = datetime(2025, 12, 27, tzinfo=UTC)
DAY, MOMENT = date(2026, 1, 1), START + timedelta(days=5)
TEXTS = ["", "a", "A", "ab", "b.a", "a\n", "x\na", "50%", "a_b", "É", "é", '{"a": 1}', "$net"]
R, U = Round.objects.all(), User.objects.all()


@pytest.fixture
def rows():
    rng = random.Random(1)
    made = []
    for n in range(150):
        hand = rng.choices(["KH", "KS", "2C", "AS"], k=rng.randrange(4))
        made.append(
            Round(
                id=ObjectId(f"{rng.getrandbits(96):024x}"),
                played_at=START + timedelta(seconds=rng.randrange(12 * 86400) if n else 5 * 86400),
                table=rng.choice(["", "classic", "casino"]),
                winner=rng.choice(["player", "dealer", "tie"]),
                hand=hand,
                dealer=rng.choice([{}, {"cards": hand, "total": rng.choice([17, 21])}]),
                net=rng.choice([None, -1.0, 0.0, 1.5, 10.0]),
                deck=rng.choice(TEXTS),
                player=rng.choice([None, ObjectId()]),
            )
        )
        if not made[-1].table:
            made[-1].net = None
    # A field that was added later is missing from older documents.
    Round.objects.collection.insert_many(
        {k: v for k, v in row.as_document().items() if v is not None or n % 2}
        for n, row in enumerate(made)
    )
    return sorted(made, key=lambda row: (row.played_at, row.pk), reverse=True)


def net(test):
    return lambda r: r.net is not None and test(r.net)


FILTERS = [
    (Q(winner="tie"), lambda r: r.winner == "tie"),
    (Q(winner=Value("tie")), lambda r: r.winner == "tie"),
    (Q(winner__in=["tie", "player"]), lambda r: r.winner != "dealer"),
    (Q(winner__in=[]), lambda r: False),
    (Q(winner__gt="dealer"), lambda r: r.winner > "dealer"),
    (Q(net=None), lambda r: r.net is None),
    (Q(net__isnull=False), lambda r: r.net is not None),
    (Q(net=0), net(lambda n: n == 0)),
    (Q(net__gt=0), net(lambda n: n > 0)),
    (Q(net__gte=0), net(lambda n: n >= 0)),
    (Q(net__lt=1.5), net(lambda n: n < 1.5)),
    (Q(net__lte=1.5), net(lambda n: n <= 1.5)),
    (Q(net__range=(0, 1.5)), net(lambda n: 0 <= n <= 1.5)),
    (Q(net__in=[None, 10]), net(lambda n: n == 10)),
    (Q(pk__gt="8" * 24), lambda r: str(r.pk) > "8" * 24),
    (Q(player=None), lambda r: r.player is None),
    (Q(net=Value("10")), lambda r: r.net == 10),
    (Q(hand__any="KH"), lambda r: "KH" in r.hand),
    (Q(dealer={"total": 21, "cards": []}), lambda r: r.dealer == {"cards": [], "total": 21}),
    (Q(pk__in=Subquery(R.filter(net=0).values("pk"))), lambda r: r.net == 0),
    (Q(deck__regex=r"^[ab]\W"), lambda r: re.search(r"^[ab]\W", r.deck)),
    (Q(deck__iregex="^a$"), lambda r: re.search("(?i)^a$", r.deck)),
    (Q(played_at=MOMENT), lambda r: r.played_at == MOMENT),
    (Q(played_at__lt=MOMENT.astimezone(ZoneInfo("Asia/Tokyo"))), lambda r: r.played_at < MOMENT),
    (Q(played_at__date=DAY), lambda r: r.played_at.date() == DAY),
    (Q(played_at__date__gt="2026-01-01"), lambda r: r.played_at.date() > DAY),
    (Q(played_at__date__in=[DAY]), lambda r: r.played_at.date() == DAY),
    (Q(played_at__date__range=(START, DAY)), lambda r: r.played_at.date() <= DAY),
    (Q(played_at__year=2025), lambda r: r.played_at.year == 2025),
    (Q(played_at__year__gte=2026), lambda r: r.played_at.year >= 2026),
    (Q(played_at__iso_year=2025), lambda r: r.played_at.isocalendar().year == 2025),
    (Q(played_at__month=1), lambda r: r.played_at.month == 1),
    (Q(played_at__week=1), lambda r: r.played_at.isocalendar().week == 1),
    (Q(played_at__day__lt=3), lambda r: r.played_at.day < 3),
    (Q(played_at__week_day=1), lambda r: r.played_at.isoweekday() == 7),
    (Q(played_at__iso_week_day=1), lambda r: r.played_at.isoweekday() == 1),
    (Q(played_at__hour__range=(9, 17)), lambda r: 9 <= r.played_at.hour <= 17),
    (Q(played_at__minute__gte=30), lambda r: r.played_at.minute >= 30),
    (Q(played_at__second__in=range(9)), lambda r: r.played_at.second < 9),
    (Q(hand=[]), lambda r: r.hand == []),
    (Q(hand=["KH"]), lambda r: r.hand == ["KH"]),
    (Q(hand__in=[["KH"], ["KS", "2C"]]), lambda r: r.hand in (["KH"], ["KS", "2C"])),
    (Q(hand__contains=["KH"]), lambda r: "KH" in r.hand),
    (Q(hand__contains="KH"), lambda r: "KH" in r.hand),
    (Q(hand__contains=["KH", "2C"]), lambda r: {"KH", "2C"} <= set(r.hand)),
    (Q(hand__contains=[]), lambda r: True),
    (Q(hand__any=["KH", "KS"]), lambda r: {"KH", "KS"} & set(r.hand)),
    (Q(hand__at_least=(2, ["KH"])), lambda r: r.hand.count("KH") >= 2),
    (Q(dealer={}), lambda r: not r.dealer),
    (Q(dealer__contains={"total": 21}), lambda r: r.dealer.get("total") == 21),
    (Q(dealer__contains={"cards": "KH"}), lambda r: False),
    (Q(winner__in=R.filter(winner="tie").values("winner")), lambda r: r.winner == "tie"),
    (Q(pk__in=R.filter(net=10)), lambda r: r.net == 10),
    (Q(pk__in=R.none()), lambda r: False),
    (Q(net=R.order_by("-net").values("net")[:1]), lambda r: r.net == 10),
    (Q(net=R.filter(winner="no one").values("net")[:1], table="casino"), lambda r: False),
]
PATTERNS = []
for name, matches in {
    "exact": operator.eq,
    "contains": operator.contains,
    "startswith": str.startswith,
    "endswith": str.endswith,
}.items():
    for text in TEXTS:
        PATTERNS += [
            (Q((f"deck__{name}", text)), lambda r, f=matches, t=text: f(r.deck, t)),
            (
                Q((f"deck__i{name}", text)),
                lambda r, f=matches, t=text: f(r.deck.lower(), t.lower()),
            ),
        ]


def test_each_lookup_and_its_opposite(rows):
    for q, holds in FILTERS + PATTERNS:
        assert list(R.filter(q)) == [row for row in rows if holds(row)], q
        assert R.exclude(q).count() == sum(not holds(row) for row in rows), q
        assert R.filter(q).exists() == any(map(holds, rows)), q


def test_random_combinations_of_lookups(rows):
    rng = random.Random(2)

    def tree(depth):
        if not depth:
            return rng.choice(FILTERS)
        (a, f), (b, g) = tree(rng.randrange(depth)), tree(depth - 1)
        return rng.choice(
            [
                (a & b, lambda r: f(r) and g(r)),
                (a | b, lambda r: f(r) or g(r)),
                (~b, lambda r: not g(r)),
            ]
        )

    for _ in range(150):
        q, holds = tree(4)
        assert list(R.filter(q).values_list("pk", flat=True)) == [r.pk for r in rows if holds(r)], q


def test_a_day_is_that_of_the_current_time_zone(rows):
    zone = ZoneInfo("America/Los_Angeles")
    with timezone.override(zone):
        found = list(R.filter(played_at__date=DAY))
    assert found == [row for row in rows if row.played_at.astimezone(zone).date() == DAY]


def summed(rows):
    nets = [row.net for row in rows if row.net is not None]
    figures = {"sum": sum, "min": min, "max": max, "avg": statistics.fmean}
    return {"rows": len(rows), "n": len(nets)} | {
        name: pytest.approx(work(nets)) if nets else None for name, work in figures.items()
    }


AGGREGATES = {"rows": Count("*"), "n": Count("net")} | {
    kind.name.lower(): kind("net") for kind in (Sum, Min, Max, Avg)
}


def test_aggregates_of_numbers_of_nulls_and_of_nothing(rows):
    assert R.aggregate(**AGGREGATES) == summed(rows)
    for table in ("casino", "", "no such table"):
        wanted = summed([row for row in rows if row.table == table])
        assert R.filter(table=table).aggregate(**AGGREGATES) == wanted
    assert R.none().aggregate(**AGGREGATES) == summed([])
    assert R.aggregate(Max("played_at"), Min("winner"), Count("id")) == {
        "played_at__max": rows[0].played_at,
        "winner__min": "dealer",
        "id__count": 150,
    }


def test_groups(rows):
    assert list(R.values("table").annotate(**AGGREGATES).order_by("table")) == [
        {"table": table} | summed([row for row in rows if row.table == table])
        for table in ("", "casino", "classic")
    ]
    sizes = Counter((row.winner, row.net) for row in rows)
    groups = R.values_list("winner", "net").annotate(n=Count("id"))
    assert {(winner, net): n for winner, net, n in groups} == sizes
    assert groups.count() == groups.distinct().count() == len(groups.distinct()) == len(sizes)
    assert [groups.all()[len(sizes) - n :].exists() for n in (1, 0)] == [True, False]
    large = [key for key, n in sizes.items() if n > 12]
    assert groups.filter(n__gt=12).count() == len(large) > 0
    assert set(groups.filter(n__gt=12).values_list("winner", "net")) == set(large)
    assert (groups.filter(n__gt=12).exists(), groups.filter(n=99).exists()) == (True, False)
    assert R.values("table").annotate(net=Max("net")).get(table="casino")["net"] == 10
    assert [n for *_, n in groups.order_by("-n")[1:4]] == sorted(sizes.values())[-2:-5:-1]
    chosen = groups.filter(Q(n__gt=12) | Q(n=5), winner__gt="dealer").order_by("n")
    assert [n for *_, n in chosen] == sorted(
        n for (winner, _), n in sizes.items() if (n > 12 or n == 5) and winner > "dealer"
    )


def test_order_slices_and_distinct(rows):
    assert list(R.reverse()) == rows[::-1]
    assert list(R.order_by("winner", F("played_at").desc())) == sorted(rows, key=lambda r: r.winner)
    ties = [row for row in rows if row.winner == "tie"]
    for part in (slice(5), slice(5, 9), slice(40, None), slice(900, 901), slice(3, 3)):
        assert list(R.filter(winner="tie")[part]) == ties[part]
        assert R.filter(winner="tie").order_by()[part].count() == len(ties[part])
        assert R.filter(winner="tie")[part].exists() == bool(ties[part])
    nets = R.order_by("net").values_list("net", flat=True).distinct()
    assert (list(nets), nets.count(), nets.exists()) == ([None, -1, 0, 1.5, 10], 5, True)
    assert (nets.all()[4:].exists(), nets.all()[5:].exists()) == (True, False)
    assert list(R.distinct()) == rows


def test_the_other_ways_to_read(rows):
    first, last = rows[0], rows[-1]
    assert (R.first(), R.last(), R[1]) == (first, last, rows[1])
    assert (R.latest("played_at"), R.earliest("played_at")) == (first, last)
    assert R.in_bulk([first.pk, last.pk]) == {first.pk: first, last.pk: last}
    assert R.contains(first)
    assert not R.contains(Round())
    assert list(R.iterator(chunk_size=7)) == rows
    assert R.get(pk=str(last.pk)).as_document() == last.as_document()
    assert R.only("hand")[0].winner == R.defer("winner")[0].winner == first.winner
    assert R.values("id", won=F("winner"))[0] == {"id": first.pk, "won": first.winner}
    renamed = R.annotate(x=F("net")).alias(w=F("winner")).filter(w="tie", x__gt=0).order_by("x")
    assert [r.x for r in renamed] == sorted(
        r.net for r in rows if r.winner == "tie" and (r.net or 0) > 0
    )
    assert list(R.filter(winner="tie") | R.filter(net=0) | R.none()) == [
        r for r in rows if r.winner == "tie" or r.net == 0
    ]
    assert (
        R.filter(pk__in=[row.pk for row in rows] + [ObjectId() for _ in range(20_000)]).count()
        == 150
    )


def test_writes(rows):
    kept = [row for row in rows if row.net == 10]
    assert R.exclude(net=10).update(net=None, hand=["2C"], deck=Value("api")) == 150 - len(kept)
    assert list(R.exclude(net=None, hand=["2C"], deck="api")) == kept
    assert R.filter(net=10).update(net=Value("10")) == R.filter(net=10).count() == len(kept)
    assert R.filter(net=None).delete()[0] == 150 - len(kept)
    assert list(R.all()) == kept
    ann, made = U.get_or_create(username="ann")
    assert (made, U.get_or_create(username="ann")) == (True, (ann, False))
    assert U.update_or_create({"last_name": "A"}, username="ann") == (ann, False)
    assert U.get().last_name == "A"


def test_a_chosen_id_is_kept_and_never_given_out_again():
    chosen = Group.objects.create(name="first").pk + 1
    assert Group.objects.create(pk=chosen + 5, name="chosen").pk == chosen + 5
    assert Group.objects.create(name="next").pk == chosen + 6


@pytest.fixture
def people():
    red, blue, _ = (Group.objects.create(name=name) for name in ("red", "blue", "empty"))
    for name, groups in {"ann": [red, blue], "bob": [red], "cy": []}.items():
        User.objects.create(username=name).groups.set(groups)


def names(users):
    return " ".join(sorted(user.username for user in users))


def test_relations(people):
    either = U.filter(groups__name__in=["red", "blue"])
    assert (names(either), either.count()) == ("ann ann bob", 3)
    assert (names(either.distinct()), either.distinct().count()) == ("ann bob", 2)
    assert names(U.filter(groups=None)) == "cy"
    assert names(U.filter(Q(groups__name="blue") | Q(username="cy"))) == "ann cy"
    assert names(U.filter(groups__in=Group.objects.filter(name="blue"))) == "ann"
    assert names(U.exclude(pk__in=U.filter(groups__name="blue"))) == "bob cy"
    counted = U.annotate(n=Count("groups"))
    assert [(u.username, u.n) for u in counted.order_by("n")] == [("cy", 0), ("bob", 1), ("ann", 2)]
    assert names(counted.filter(n__lt=2).distinct()) == "bob cy"
    assert (counted.filter(n=0).count(), counted.filter(n=3).exists()) == (1, False)
    assert U.aggregate(n=Count(1)) == {"n": 3}
    assert list(U.order_by("-groups__name", "id").values_list("username", "groups__name")) == [
        ("ann", "red"), ("bob", "red"), ("ann", "blue"), ("cy", None),
    ]  # fmt: skip
    assert [len(u.groups.all()) for u in U.order_by("id").prefetch_related("groups")] == [2, 1, 0]
    pairs = User.groups.through.objects.select_related()
    assert sorted(f"{p.user} {p.group}" for p in pairs) == ["ann blue", "ann red", "bob red"]
    assert U.filter(groups__name="blue").update(last_name="B") == 1
    assert names(U.filter(last_name="B")) == "ann"
    U.filter(groups__name="red").delete()
    assert (names(U.all()), pairs.all().count()) == ("cy", 0)


SAME = R.filter(pk=OuterRef("pk"))
REFUSED = {
    "conditional aggregate": lambda: R.aggregate(n=Count("id", filter=Q(winner="player"))),
    "distinct aggregate": lambda: R.aggregate(n=Count("winner", distinct=True)),
    "default": lambda: R.aggregate(n=Sum("net", default=0)),
    "StdDev": lambda: R.aggregate(StdDev("net")),
    "Variance": lambda: R.aggregate(Variance("net")),
    "sum of text": lambda: R.aggregate(Sum("winner")),
    "largest list": lambda: R.aggregate(Max("hand")),
    "arithmetic in an aggregate": lambda: R.aggregate(n=Sum(F("net") * 2)),
    "arithmetic on aggregates": lambda: R.aggregate(n=Max("net") - Min("net")),
    "aggregate of a slice": lambda: R[:5].aggregate(Sum("net")),
    "aggregate of groups": lambda: R.values("table").annotate(n=Count("id")).aggregate(Max("n")),
    "distinct parts of groups": lambda: (
        R.values("table", "winner").annotate(n=Count("id")).values("n").distinct()
    ),
    "named like a column": lambda: R.values(w=F("winner")).annotate(winner=Count("id")),
    "named like a table": lambda: U.values("groups__name").annotate(auth_group=Count("id")),
    "named _id": lambda: U.aggregate(_id=Count("id")),
    "selected OuterRef": lambda: U.filter(pk__in=U.annotate(x=OuterRef("pk")).values("x")),
    "filter on Trunc": lambda: R.alias(x=TruncDay("played_at")).filter(x=MOMENT),
    "delete groups": lambda: R.values("winner").annotate(n=Count("id")).delete(),
    "hidden sort key": lambda: R.values("table").annotate(n=Count("id")).order_by("winner"),
    "hidden group key": lambda: (
        R.values("table").annotate(n=Count("id")).filter(Q(n=1) | Q(winner="tie"))
    ),
    "constant": lambda: R.annotate(x=Value(1)),
    "condition": lambda: R.annotate(x=Q(winner="tie")),
    "function": lambda: R.annotate(x=Length("winner")),
    "Coalesce": lambda: R.annotate(x=Coalesce("net", 0.0)),
    "Case": lambda: R.annotate(x=Case(When(winner="tie", then=1))),
    "Window": lambda: R.annotate(x=Window(RowNumber())),
    "Trunc": lambda: R.annotate(x=TruncDate("played_at")),
    "Subquery": lambda: R.annotate(x=Subquery(SAME.values("net"))),
    "Exists": lambda: R.filter(Exists(SAME)),
    "OuterRef": lambda: R.filter(pk__in=SAME),
    "F": lambda: R.filter(winner=F("table")),
    "F in a list": lambda: R.filter(winner__in=[F("table"), "tie"]),
    "F in a pattern": lambda: R.filter(winner__contains=F("table")),
    "filter on a function": lambda: R.alias(x=Lower("deck")).filter(x="a"),
    "xor": lambda: R.filter(Q(winner="tie") ^ Q(net=0)),
    "pattern on a number": lambda: R.filter(net__contains="1"),
    "pattern on a list": lambda: R.filter(hand__icontains="kh"),
    "order of lists": lambda: R.filter(hand__gt=["KH"]),
    "key": lambda: R.filter(dealer__total=21),
    "index": lambda: R.values("hand__0"),
    "has_key": lambda: R.filter(dealer__has_key="total"),
    "contained_by": lambda: R.filter(hand__contained_by=["KH"]),
    "nested contains": lambda: R.filter(dealer__contains={"cards": ["KH"]}),
    "equal large dict": lambda: R.filter(dealer=dict.fromkeys("abcdefg")),
    "quarter": lambda: R.filter(played_at__quarter=1),
    "time": lambda: R.filter(played_at__time=time(0)),
    "part of a part": lambda: R.filter(played_at__date__year=2026),
    "dates": lambda: R.dates("played_at", "day"),
    "datetimes": lambda: R.datetimes("played_at", "day"),
    "random order": lambda: R.order_by("?"),
    "order by a list": lambda: R.order_by("hand"),
    "order by a function": lambda: R.order_by(Lower("deck")),
    "nulls last": lambda: R.order_by(F("net").asc(nulls_last=True)),
    "distinct fields": lambda: R.distinct("winner"),
    "union": lambda: U.union(U),
    "intersection": lambda: U.intersection(U),
    "difference": lambda: U.difference(U).count(),
    "extra select": lambda: R.extra(select={"x": "1"}),
    "extra where": lambda: R.extra(where=["1 = 0"]),
    "extra tables": lambda: R.extra(tables=["auth_user"]),
    "raw": lambda: R.raw('SELECT "scores_round"."_id" FROM "scores_round"'),
    "explain": lambda: R.explain(),
    "a table joined twice": lambda: U.filter(groups__name="red").filter(groups__name="blue"),
    "exclude across a relation": lambda: U.exclude(groups__name="red"),
    "FilteredRelation": lambda: U.alias(
        g=FilteredRelation("groups", condition=Q(groups__name="red"))
    ).filter(g__name="blue"),
    "update of groups": lambda: R.values("table").annotate(n=Count("id")).filter(n=1).update(net=0),
    "update with F": lambda: R.update(net=F("net") + 1),
    "update from a column": lambda: R.update(deck=F("winner")),
    "bulk_update": lambda: R.bulk_update(R[:2], ["net"]),
    "ignore_conflicts": lambda: U.bulk_create([User()], ignore_conflicts=True),
}


def test_the_rest_is_refused_and_changes_nothing(rows, people):
    answered = []
    for name, query in REFUSED.items():
        try:
            result = query()
            if isinstance(result, models.QuerySet | models.query.RawQuerySet):
                list(result)
        except NotSupportedError:
            continue
        answered.append(name)
    assert answered == []
    assert [row.as_document() for row in R.all()] == [row.as_document() for row in rows]
