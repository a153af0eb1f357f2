"""Seeded, generated input at every route. None gives a 500."""

import json
import re
from urllib.parse import quote, urlencode

import pytest
from django.urls import URLResolver, get_resolver
from hypothesis import HealthCheck, Phase, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from game.seat import MOVES
from tests.support.factories import StaffFactory
from tests.support.player import Player

NAMES = [
    "step", "bet", "player_seed", "coach", "table", "player", "dealer", "seen", "page", "choice",
    "winner", "hand", "id", "q", "p", "o", "all", "action", "_selected_action", "select_across",
    "index", "post", "username", "password", "next", "name", "permissions", "groups",
    "winner__exact", "played_at__gte", "is_staff__exact", "groups__id__exact", "_popup",
    "_to_field", "_changelist_filters", "app_label", "model_name", "field_name",
    "decks", "hole", "surrender", "vs-decks", "cell", "bankroll", "hours", "standard", "up",
    "merge", "code", "new_password", "speed", "period", "only", "public", "round",
    "at", "done", "asked", "said", "count", "ramp", "bet0", "bet6", "hilo",
]  # fmt: skip
WORDS = [
    "", "0", "1", "-1", "9" * 40, "1e999", "nan", "\0", "٣", "²", "KH", "A A", "10,6", "casino",
    "simple", "player", "tie", "hit", "on", "$ne", "{}", "%s", "%", "\\", "../", "0001-01-01",
    "9999-12-31 23:59:59-23:59", "delete_selected", "export_selected", "auth", "user", "f" * 24,
]  # fmt: skip
texts = st.sampled_from(WORDS) | st.text(max_size=12)
forms = st.dictionaries(st.sampled_from(NAMES), texts, max_size=6)
documents = st.recursive(
    st.none() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES), inner),
    max_leaves=6,
)
bodies = st.one_of(
    st.tuples(st.just("application/x-www-form-urlencoded"), forms.map(urlencode)),
    st.tuples(st.just("application/json"), documents.map(json.dumps)),
    st.tuples(
        st.sampled_from([
            "application/json", "multipart/form-data; boundary=x", "multipart/form-data",
            "application/x-www-form-urlencoded", "text/plain; charset=latin-1",
        ]),
        st.binary(max_size=30),
    ),
)  # fmt: skip


def routes(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            route = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", route)
            yield re.sub(r"[$^?]", "", route)


@pytest.mark.django_db
@pytest.mark.parametrize("route", list(routes(get_resolver().url_patterns)))
def test_no_route_gives_a_500(settings, route):
    settings.RATE_LIMITS = False
    player, staff = Player("casino"), StaffFactory(is_superuser=True)
    round_id = player.play_round()["round"]
    if "account" in route:
        player.sign_up()
    player.client.force_login(staff)
    player.client.raise_request_exception = False
    parts = {
        "rules": st.sampled_from(["classic", "casino", "custom"]),
        "move": st.sampled_from(MOVES),
        "at": st.sampled_from(["0", "1", "9" * 30]),
        "slug": st.sampled_from(["cards", "splitting", "nothing", "decks", "indices"]),
    }
    anything = st.sampled_from([round_id, str(staff.pk)]) | texts.map(quote)

    @hypothesis_settings(
        max_examples=30, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(
        data=st.data(),
        method=st.sampled_from(["GET", "GET", "POST", "POST", "HEAD", "PUT"]),
        query=forms,
        body=bodies,
        accept=st.sampled_from(["*/*", "application/json", "text/html", "a/b;q=x", ";;", ""]),
    )
    def attempt(data, method, query, body, accept):
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda m: data.draw(parts.get(m[1], anything)), route)
        content_type, content = body
        if "move" in route and isinstance(content, str):
            content += f"&step={player.look()['step']}"
        response = player.client.generic(
            method, path, content, QUERY_STRING=urlencode(query), CONTENT_TYPE=content_type,
            HTTP_ACCEPT=accept,
        )  # fmt: skip
        response.getvalue()
        assert response.status_code < 500, response.exc_info

    attempt()
