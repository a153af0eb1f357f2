"""What every route declares, and how a refusal looks."""

import pytest
from django.test import Client, RequestFactory
from django.urls import URLResolver, get_resolver

from common.http import route_of, try_later
from common.limits import UNLIMITED


def views(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield str(pattern.pattern), pattern.callback
        elif pattern.namespace != "admin":  # Only staff get past its login.
            yield from views(pattern.url_patterns)


VIEWS = dict(views(get_resolver().url_patterns))


@pytest.mark.parametrize("path", VIEWS)
def test_every_route_declares_its_limits(path):
    route = route_of(VIEWS[path])
    assert route.limits
    assert route.heavy in (None, *route.limits)
    for method in ("POST", route.heavy):
        assert route.limits.get(method) is not UNLIMITED


@pytest.mark.parametrize(
    ("path", "accept", "kind"),
    [
        ("/tables/", "*/*", "text/html"),
        ("/tables/", "application/json", "application/json"),
        ("/table/casino/hint/", "*/*", "application/json"),
        ("/table/casino/hint/", "text/html", "text/html"),
        ("/score", "text/html", "application/json"),
        ("/table/poker/hint/", "*/*", "application/json"),
        ("/nowhere/", "*/*", "text/html"),
    ],
)
def test_an_error_has_its_routes_format_before_any_view_runs(path, accept, kind):
    refused = Client().get(path, headers={"Accept": accept}, CONTENT_LENGTH="100000")
    assert (refused.status_code, refused["Content-Type"].split(";")[0]) == (413, kind)


@pytest.mark.parametrize(("seconds", "by_itself"), [(2, True), (300, False)])
def test_a_refused_form_keeps_what_was_typed_as_text(seconds, by_itself):
    request = RequestFactory().post(
        "/account/login/", {"username": '"><b>', "merge": ["no", "yes"]}
    )
    page = try_later(request, "Busy.", seconds=seconds).text
    assert 'name="username" value="&quot;&gt;&lt;b&gt;"' in page
    assert page.count('name="merge"') == 2
    assert "csrfmiddlewaretoken" not in page
    assert ("js/pages/resend" in page) == by_itself


@pytest.mark.parametrize("charset", ["utf-8", "UTF-8", "utf8", "ISO-8859-1"])
def test_a_client_may_name_a_charset(classic, charset):
    response = classic.client.generic(
        "POST",
        f"{classic.url}deal/",
        "step=0&player_seed=%C3%A9",
        f"application/x-www-form-urlencoded; charset={charset}",
        headers={"Accept": f"application/json; charset={charset}"},
    )
    assert response.json()["shuffle"]["player_seed"] == "é"


@pytest.mark.parametrize(
    ("accept", "table", "hint"),
    [
        ("*/*", "html", "json"),
        ("text/html,application/xhtml+xml,*/*;q=0.8", "html", "html"),
        ("application/json, text/plain, */*", "json", "json"),
        ("text/json, application/json", "json", "json"),
        ("image/*, application/json;q=0.9", "json", "json"),
        ("application/json;q=0.5, text/html", "html", "html"),
    ],
)
def test_the_accept_header_chooses_the_format(classic, accept, table, hint):
    for url, expected in ((classic.url, table), (f"{classic.url}hint/", hint)):
        assert expected in classic.client.get(url, headers={"Accept": accept})["Content-Type"]
