"""No page or control of the admin gives a 500, users and groups included."""

import html
import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib.admin import ShowFacets
from django.contrib.auth.models import Group, Permission, User
from django.contrib.contenttypes.models import ContentType

from scores.admin import RoundAdmin
from tests.support.factories import RoundFactory, StaffFactory

pytestmark = pytest.mark.django_db


def test_every_link(admin_client, classic, casino):
    classic.play_round()
    casino.sign_up().play_round()
    RoundFactory()
    StaffFactory(may=["view_round"]).groups.add(Group.objects.create(name="Hosts"))
    Group.objects.create(name="Pit")
    waiting, seen = ["/admin/"], set()
    while waiting:
        url = waiting.pop()
        response = admin_client.get(url, follow=True)
        assert response.status_code == 200, url
        for link in re.findall(r'href="([^"#]+)"', response.getvalue().decode()):
            link = urljoin(url, html.unescape(link))
            shallow = urlsplit(link).query.count("__") <= 2 and "_changelist" not in link
            if link.startswith("/admin/") and shallow and link not in seen:
                seen.add(link)
                waiting += [link] if "?" not in url or "export" in link else []
                if "?" in url and "groups" in link:
                    assert admin_client.get(link).status_code == 200, link
    assert len(seen) > 60


def test_the_life_of_a_group_and_a_user(admin_client):
    def post(path, **form):
        response = admin_client.post(f"/admin/auth/{path}", form)
        assert response.status_code == 302, response.context and response.context.get("errors")

    permissions = list(Permission.objects.values_list("pk", flat=True))
    post("group/add/", name="Hosts", permissions=permissions)
    group = Group.objects.get()
    post(f"group/{group.pk}/change/", name="Pit", permissions=permissions[:2])
    assert group.permissions.count() == 2

    secret = {"password1": "a long phrase", "password2": "a long phrase", "usable_password": "true"}
    post("user/add/", username="host", **secret)
    again = admin_client.post("/admin/auth/user/add/", {"username": "HOST", **secret})
    assert "already exists" in again.text
    user = User.objects.get(username="host")
    details = {"username": "host", "date_joined_0": "2026-01-02", "date_joined_1": "03:04"}
    post(f"user/{user.pk}/change/", groups=group.pk, user_permissions=permissions[-1], **details)
    post(f"user/{user.pk}/password/", **secret)
    members = admin_client.get(f"/admin/auth/user/?groups__id__exact={group.pk}&q=hos&o=-2.1")
    assert list(members.context["cl"].result_list) == [user]
    assert "Changed" in admin_client.get(f"/admin/auth/user/{user.pk}/history/").text

    selection = {"action": "delete_selected", "_selected_action": user.pk}
    assert admin_client.post("/admin/auth/user/", selection | {"index": 0}).status_code == 200
    post("user/", post="yes", **selection)
    post(f"group/{group.pk}/delete/", post="yes")
    assert (User.objects.count(), Group.objects.count()) == (1, 0)


MODELS = ["auth/user", "auth/group", "scores/round", "players/account"]
# For each of MODELS, the status, or where a redirect leads.
LIST, INDEX, BAD_FILTER = "/admin/{}/", "/admin/", "/admin/{}/?e=1"
ODD_ADDRESSES = {
    **dict.fromkeys(
        ["?q=(", "?q=%00", "?q=" + "a+" * 900, "?_facets=1", "?o=99", "?o=2.3", "?p=99", "?p=x",
         "?p=" + "9" * 30, "?all=", "?_popup=1&_to_field=id"],
        (200, 200, 200, 200),
    ),
    **dict.fromkeys(
        ["?id=x", "?id__in=1,x", "?id=" + "9" * 30, "?id__regex=(", "?played_at__week=1",
         "?date_joined__month=1", "?hand__any=x", "?played_at__gte=0001-01-01T00:00%2B10:00",
         "?cards=KH"],
        (400, 400, 400, 400),
    ),
    "?q=" + "%2A" * 9000: (400, 400, 200, 400),
    "?played_at__gte=never": (400, 400, BAD_FILTER, 400),
    **dict.fromkeys(
        ["x/change/", "9" * 30 + "/change/", "%00/delete/"], (INDEX, INDEX, LIST, INDEX)
    ),
    "x/history/": (INDEX, INDEX, INDEX, INDEX),
    "x/password/": (404, INDEX, LIST, 404),
    **dict.fromkeys(["export/?nonsense=1", "export/?id__regex=("], (INDEX, INDEX, 400, INDEX)),
}  # fmt: skip


@pytest.mark.parametrize("query", ODD_ADDRESSES, ids=lambda query: query[:24])
def test_odd_addresses(admin_client, query):
    RoundFactory()
    for model, expected in zip(MODELS, ODD_ADDRESSES[query], strict=True):
        response = admin_client.get(f"/admin/{model}/{query}", follow=True)
        led_to = [url for url, _ in response.redirect_chain[-1:]]
        wanted = (200, [expected.format(model)]) if isinstance(expected, str) else (expected, [])
        assert (response.status_code, led_to) == wanted, model


def test_an_id_too_large_to_store_matches_nothing(admin_client):
    form = {"action": "delete_selected", "_selected_action": "9" * 30, "post": "yes"}
    assert admin_client.post("/admin/auth/user/", form).status_code == 302
    assert User.objects.count() == 1


def test_a_query_that_cannot_be_translated_is_a_500(admin_client, monkeypatch):
    """Facet counts need conditional aggregates."""
    monkeypatch.setattr(RoundAdmin, "show_facets", ShowFacets.ALWAYS)
    admin_client.raise_request_exception = False
    assert admin_client.get("/admin/scores/round/").status_code == 500


@pytest.mark.parametrize("model", ["auth/user", "scores/round"])
def test_a_malformed_selection(admin_client, model):
    form = {"action": "delete_selected", "_selected_action": "x", "index": 0}
    assert admin_client.post(f"/admin/{model}/", form).status_code == 400


def test_the_view_on_site_address_for_every_model(admin_client):
    for kind in ContentType.objects.all():
        assert admin_client.get(f"/admin/r/{kind.pk}/x/").status_code == 404
