"""GET and POST /score"""

import json
from functools import partial

import pytest
from django.test import Client

from scores.models import Round
from tests.support.factories import RoundFactory
from tests.support.races import at_once

pytestmark = pytest.mark.django_db

WIN = {"winner": "player", "hand": ["KH", "QC"]}


def report(body, path="/score", content_type="application/json", **extra):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    client = Client(enforce_csrf_checks=True)
    return client.generic("POST", path, body, CONTENT_TYPE=content_type, **extra)


@pytest.mark.parametrize("path", ["/score", "/score/"])
def test_a_report_is_stored_and_counted(client, path):
    response = report(WIN, path)
    assert response.status_code == 201
    stored = Round.objects.get(pk=response.json()["round"])
    assert (stored.winner, stored.hand, stored.source) == ("player", ["KH", "QC"], "reported")
    assert response.json().items() >= WIN.items()
    assert client.get(path).json() == {"dealer": 0, "player": 1, "ties": 0}
    assert not response.cookies


def test_the_tally_of_one_table(client):
    RoundFactory(table="simple", winner="tie")
    RoundFactory(table="classic")
    report(WIN | {"table": "Simple"})
    assert client.get("/score?table=%20SIMPLE").json() == {"dealer": 0, "player": 1, "ties": 1}
    assert client.get("/score?table=poker").status_code == 400


@pytest.mark.parametrize(
    ("body", "winner", "hand"),
    [
        ({"winner": " Player ", "hand": [" kh", "10c "]}, "player", ["KH", "0C"]),
        ({"Winner": "DEALER", " hand": "(KH, QC)"}, "dealer", ["KH", "QC"]),
        ({"winner": "player", "hand": "kh qc"}, "player", ["KH", "QC"]),
        ({"winner": "player", "hand": ["AS"] * 21}, "player", ["AS"] * 21),
        ({"winner": "dealer", "hand": []}, "dealer", []),
        ({"winner": "dealer", "hand": ""}, "dealer", []),
        ({"winner": "draw"}, "tie", []),
        ({"winner": "push", "hand": ["KH", "QC"]}, "tie", []),
        (b"\xef\xbb\xbf" + json.dumps(WIN).encode() + b"\r\n", "player", ["KH", "QC"]),
    ],
)
def test_reports_as_people_write_them(body, winner, hand):
    assert report(body, content_type="Application/JSON; charset=utf-8").status_code == 201
    assert list(Round.objects.values_list("winner", "hand")) == [(winner, hand)]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not valid JSON"),
        (b"{'winner': 'player'}", "not valid JSON"),
        (b'{"winner": "\xff"}', "encoding"),
        (b"[" * 4000, "The body is"),  # Too deep for some Pythons, and unfinished for others.
        (b'{"winner": "player", "WINNER": "dealer"}', "given twice"),
        ([WIN], "JSON object"),
        ({"hand": ["KH", "QC"]}, "winner must be"),
        (WIN | {"winner": {"$ne": None}}, "winner must be"),
        (WIN | {"winner": "house"}, "winner must be"),
        ({"winner": "player"}, "hand must be"),
        (WIN | {"hand": {"$gt": ""}}, "hand must be"),
        (WIN | {"hand": [["KH"], 5]}, "hand must be"),
        (WIN | {"hand": ["KH", "1X"]}, "'1X' is not a card"),
        (WIN | {"hand": ["KH", "\ud800"]}, "not a card"),
        (WIN | {"hand": []}, "2 to 21 cards"),
        ({"winner": "dealer", "hand": ["KH"]}, "2 to 21 cards"),
        (WIN | {"hand": ["AS"] * 22}, "2 to 21 cards"),
        (WIN | {"hand": "KH QC 2D"}, "over 21"),
        (WIN | {"id": {"$ne": ""}}, "id must be"),
        (WIN | {"id": "x" * 65}, "id must be"),
        (WIN | {"id": "\ud800"}, "id must be"),
        (WIN | {"table": ["classic"]}, "table must be"),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_a_bad_body_names_its_cause_and_stores_nothing(body, cause):
    response = report(body)
    assert (response.status_code, Round.objects.count()) == (400, 0)
    assert cause in response.json()["error"]


def test_the_limit_is_4_kib():
    body = json.dumps(WIN).encode()
    assert report(body.ljust(4096)).status_code == 201
    assert report(body.ljust(4097)).status_code == 413


def test_wrong_type_and_wrong_method(client):
    assert report(WIN, content_type="text/plain").status_code == 415
    response = client.delete("/score")
    assert (response.status_code, response["Allow"]) == (405, "GET, POST, HEAD")
    assert response.json()["error"]


def test_retries_with_one_id_store_one_round():
    responses = at_once(*[partial(report, WIN | {"id": "$round 1"})] * 6)
    assert sorted(response.status_code for response in responses) == [200] * 5 + [201]
    assert len({response.content for response in responses}) == Round.objects.count() == 1


def test_reports_without_an_id_all_count():
    assert [report(WIN).status_code for _ in range(2)] == [201, 201]


@pytest.mark.parametrize(
    ("header", "status"),
    [("", 401), ("Bearer wrong", 401), ("Basic s3", 401), ("Bearer é", 401), ("bearer  s3", 201)],
)
def test_the_token(settings, client, header, status):
    settings.SCORE_API_TOKEN, settings.PUBLIC = "s3", True
    assert report(WIN, headers={"Authorization": header}).status_code == status
    assert client.get("/score").json()["player"] == (status == 201)


@pytest.mark.parametrize(
    ("public", "extra"),
    [(True, {}), (False, {"REMOTE_ADDR": "192.0.2.1"}), (False, {"HTTP_X_FORWARDED_FOR": "::1"})],
)
def test_a_public_site_without_a_token_is_closed(settings, public, extra):
    settings.PUBLIC = public
    response = report(WIN, **extra)
    assert (response.status_code, Round.objects.count()) == (401, 0)
    assert "SCORE_API_TOKEN" in response.json()["error"]
