import pytest
from django.test import Client, RequestFactory
from django.utils import timezone

from blackjack_site.models import Counter
from common import limits
from game.models import Session
from tests.support.player import JSON, PASSWORD, Player

pytestmark = pytest.mark.django_db


def use_up(limit, but=0, by="127.0.0.1"):
    limits.count_events(f"{limit.what} {by}", limit.seconds)
    Counter.objects.filter(key=f"{limit.what} {by}").update(count=limit.most - but)
    limits._allowance.cache_clear()


@pytest.mark.parametrize(
    ("limit", "send"),
    [
        (limits.LOGINS, lambda p: p.client.post("/admin/login/", {"username": "a"})),
        (limits.LOGINS, lambda p: p.account("login")),
        (limits.LOGINS, lambda p: p.account("recover")),
        (limits.SIGNUP_FORMS, lambda p: p.account("signup", password="")),
        (limits.ACTIONS, lambda p: p.client.post(p.url + "coach/")),
        (limits.PASSWORDS, lambda p: p.account("delete")),
        (limits.SESSIONS, lambda p: Client().get("/")),
        (limits.SESSIONS, lambda p: Client().post("/tables/")),
        (limits.ACTIONS, lambda p: p.post("deal")),
        (limits.REPORTS, lambda p: p.client.post("/score", {}, "application/json")),
        (limits.ODDS, lambda p: p.client.get("/odds/?player=5,5&dealer=5", headers=JSON)),
        (limits.ODDS, lambda p: p.client.get("/learn/")),
        (limits.ODDS, lambda p: p.client.post("/learn/test/start/")),
        (limits.ACTIONS, lambda p: p.client.post("/learn/drill/")),
        (limits.SESSIONS, lambda p: Client().get("/learn/drill/")),
        (limits.SESSIONS, lambda p: Client().post("/learn/lesson/cards/")),
        (limits.HINTS, lambda p: p.client.get(p.url + "hint/")),
    ],
    ids=lambda value: getattr(value, "what", ""),
)
def test_each_limit(classic, settings, limit, send):
    use_up(limit, but=1, by=Session.objects.get().pk if limit.by_player else "127.0.0.1")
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


def test_only_a_form_that_makes_an_account_counts_as_a_sign_up():
    use_up(limits.SIGNUPS, but=1)
    ada, bea = Player("classic"), Player("classic")
    assert [ada.account("signup", password="password").status_code for _ in range(12)] == [400] * 12
    ada.sign_up()
    assert bea.account("signup", username="Bea").status_code == 429


def test_players_behind_one_address_have_limits_of_their_own(classic):
    for limit in (limits.ACTIONS, limits.ODDS, limits.HINTS):
        use_up(limit, by=Session.objects.get().pk)
        use_up(limit)
    neighbour = Player("simple")
    neighbour.do("deal")
    assert neighbour.client.get(neighbour.url + "hint/").status_code in (200, 409)
    assert neighbour.client.get("/odds/?player=5,5&dealer=5", headers=JSON).status_code == 200
    assert classic.post("deal").status_code == 429
    assert Client().get("/odds/").status_code == 429


def test_one_name_can_be_guessed_at_only_a_few_times(client):
    def attempt(name):
        return client.post("/admin/login/", {"username": name, "password": "x"}).status_code

    assert [attempt(name) for name in ["host", " host", "\uff48ost"] * 4] == [200] * 10 + [429] * 2
    assert attempt("other") == 200


def guess(address, page="login", **fields):
    form = {"username": " ADA", "password": "a wrong guess"} | fields
    return Client(REMOTE_ADDR=address).post(f"/account/{page}/", form, headers=JSON).status_code


def test_a_stranger_at_the_same_address_cannot_lock_a_known_browser_out(classic):
    classic.sign_up().account("logout")
    assert [guess("127.0.0.1") for _ in range(11)] == [400] * 10 + [429]
    assert guess("127.0.0.1", "recover") == 400
    use_up(limits.LOGINS)
    classic.sign_in()
    assert classic.account("login", username="Bob").status_code == 429
    assert [classic.account("login").status_code for _ in range(10)] == [200] * 9 + [429]


def test_a_browser_is_known_only_until_the_password_changes(classic, casino):
    classic.sign_up()
    casino.sign_in().account("password", new_password="never split tens")
    use_up(limits.LOGINS)
    assert [each.account("login").status_code for each in (classic, casino)] == [429, 400]


def test_strangers_at_many_addresses_are_slowed_and_cannot_lock_a_new_device_out(classic):
    classic.sign_up()
    assert {guess(f"192.0.2.{n % 5}") for n in range(50)} == {400}
    assert [guess("192.0.2.77") for _ in range(4)] == [400, 400, 400, 429]
    assert guess("192.0.2.78", password=PASSWORD) == 200


def test_workers_share_a_limit_and_seldom_write_to_it():
    limit = limits.Limit("things", 500)
    workers = [limits._Allowance(limit, "key") for _ in range(3)]
    assert (workers[0].spend(), Counter.objects.get().count) == (0, 10)
    assert (workers[0].spend(), Counter.objects.get().count) == (0, 10)
    assert sum(worker.spend() == 0 for _ in range(200) for worker in workers) == 498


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
