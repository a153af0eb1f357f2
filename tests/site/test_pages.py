"""What every page shares: errors, headers and the health check."""

import re

import pytest
from django.test import Client

from tests.support.failpoints import refusing

pytestmark = pytest.mark.django_db


def test_healthz(client):
    assert client.get("/healthz").json() == {"database": "ok"}
    assert Client(enforce_csrf_checks=True).post("/healthz").status_code == 405


def test_a_form_that_names_an_unknown_encoding(client):
    client.raise_request_exception = False
    body = b"--x\r\nContent-Disposition: form-data; name*=bogus''%41\r\n\r\n1\r\n--x--\r\n"
    response = client.generic(
        "POST", "/table/classic/deal/", body, "multipart/form-data; boundary=x"
    )
    assert response.status_code == 400


def test_error_pages_match_the_site():
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    with refusing("game_session", unless={"key": "none"}):
        pages = [client.post("/table/classic/deal/"), client.get("/nowhere"), client.get("/")]
    assert [page.status_code for page in pages] == [403, 404, 500]
    assert all("Back to the table" in page.text and "css/base" in page.text for page in pages)


def test_a_form_past_the_limit(client):
    response = client.post("/table/classic/deal/", {"player_seed": "x" * 70_000})
    assert (response.status_code, "64 KiB" in response.text) == (413, True)


def test_the_policy_allows_no_inline_script_and_no_other_site(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert not re.search(r"unsafe|http|\*|data:", policy)


def test_static_files_are_compressed_and_cached_for_good(client):
    urls = set(re.findall(r'"(/static/[^"#]+)', client.get("/").text))
    assert len(urls) > 5
    for url in urls:
        response = client.get(url, headers={"Accept-Encoding": "br"})
        assert "immutable" in response["Cache-Control"]
        assert response.get("Content-Encoding") == (None if url.endswith(".png") else "br")
        response.close()
