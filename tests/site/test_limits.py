import pytest
from django.test import Client, RequestFactory
from django.utils import timezone

from blackjack_site import limits
from blackjack_site.models import Counter
from tests.support.player import FETCH, JSON

pytestmark = pytest.mark.django_db


def use_up(limit, but=0):
    Counter.objects.add(f"{limit.what} 127.0.0.1", limit.seconds)
    Counter.objects.filter(key=f"{limit.what} 127.0.0.1").update(count=limit.most - but)


@pytest.mark.parametrize(
    ("limit", "send"),
    [
        (limits.LOGINS, lambda p: p.client.post("/admin/login/", {"username": "a"})),
        (limits.SESSIONS, lambda p: Client().get("/")),
        (limits.SESSIONS, lambda p: Client().post(p.url + "coach/", headers=FETCH)),
        (limits.ACTIONS, lambda p: p.post("deal")),
        (limits.REPORTS, lambda p: p.client.post("/score", {}, "application/json")),
        (limits.ODDS, lambda p: p.client.get("/odds/?player=5,5&dealer=5", headers=JSON)),
        (limits.ODDS, lambda p: p.client.get(p.url + "hint/")),
    ],
    ids=["logins", "sessions", "sessions by the coach", "actions", "reports", "odds", "hints"],
)
def test_each_limit(classic, settings, limit, send):
    use_up(limit, but=1)
    assert send(classic).status_code != 429
    refused = send(classic)
    assert refused.status_code == 429
    assert 1 <= int(refused["Retry-After"]) <= limit.seconds + 1
    assert f"Too many {limit.what}" in refused.text
    assert classic.client.get("/").status_code == 200

    settings.RATE_LIMITS = False
    assert send(classic).status_code != 429
    settings.RATE_LIMITS = True
    Counter.objects.update(ends=timezone.now())
    assert send(classic).status_code != 429


def test_one_address_does_not_use_up_anothers(client):
    use_up(limits.SESSIONS)
    assert client.get("/", headers={"X-Forwarded-For": "192.0.2.9"}).status_code == 429
    assert client.get("/", REMOTE_ADDR="192.0.2.9").status_code == 200


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 192.0.2.2", "192.0.2.1"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
        (1, "2001:db8::1234", "2001:db8::/64"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_only_configured_proxies_are_believed(settings, proxies, forwarded, address):
    settings.PROXY_COUNT = proxies
    assert limits.address(RequestFactory().get("/", HTTP_X_FORWARDED_FOR=forwarded)) == address


def test_a_forwarded_scheme_is_not_believed_by_default():
    assert not RequestFactory().get("/", HTTP_X_FORWARDED_PROTO="https").is_secure()
