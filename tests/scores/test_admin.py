import csv
import html
import io
import re
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from scores.admin import paging, rounds
from scores.models import Round, Selection, Tally
from tests.support.factories import RoundFactory, StaffFactory

pytestmark = pytest.mark.django_db
LIST = "/admin/scores/round/"


def listed(client, query=""):
    response = client.get(LIST + query)
    assert response.status_code == 200
    return list(response.context["cl"].result_list)


def rows(response):
    assert response.streaming
    return list(csv.DictReader(io.StringIO(response.getvalue().decode(), newline="")))


def confirmation(page):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))


@pytest.fixture
def three():
    old = timezone.now() - timedelta(days=400)
    return [
        RoundFactory(winner="tie", hand=[], table="", played_at=old),
        RoundFactory(winner="dealer", hand=["0S", "9D"], table="simple", source="played"),
        RoundFactory(hand=["KH", "0D"]),
    ]


def test_newest_first_and_drawn_as_cards(admin_client, three):
    assert listed(admin_client) == three[::-1]
    assert listed(admin_client, "?o=1") == three
    assert 'aria-label="King of hearts"' in admin_client.get(LIST).text


def test_each_filter(admin_client, three):
    links = re.findall(r'<a href="(\?[^"]+)">([^<]+)</a></li>', admin_client.get(LIST).text)
    found = {label: listed(admin_client, html.unescape(query)) for query, label in links}
    assert found["Tie"] == found["No table given"] == [three[0]]
    assert found["Simple"] == found["Played here"] == found["Dealer"] == [three[1]]
    assert found["Today"] == found["This year"] == three[:0:-1]
    assert found["Casino"] == []


@pytest.mark.parametrize(
    ("term", "found"),
    [("KH", [2]), (" kh ", [2]), ("10", [2, 1]), ("t, 9d", [1]), ("KH 9D", []), ("a{", [])],
)
def test_search_by_card(admin_client, three, term, found):
    assert listed(admin_client, f"?q={term}") == [three[i] for i in found]


@pytest.mark.parametrize(
    ("term", "found"),
    [("K", [2, 1, 0]), ("K K", [2, 1]), ("kh k", [2, 1]), ("KH KH", [2]), ("K K K", [])],
)
def test_each_card_searched_for_needs_a_card_of_its_own(admin_client, term, found):
    made = [RoundFactory(hand=["KH", other]) for other in ("2C", "KS", "KH")]
    assert listed(admin_client, f"?q={term}") == [made[i] for i in found]


def test_search_by_id_or_report_id(admin_client, three):
    named, like_a_card = RoundFactory(report_id="Night 7"), RoundFactory(report_id="10")
    assert listed(admin_client, f"?q= {str(three[0].pk).upper()} ") == [three[0]]
    assert listed(admin_client, "?q=Night 7 ") == [named]
    assert listed(admin_client, "?q=Night 7&winner__exact=tie") == []
    assert listed(admin_client, "?q=10") == [like_a_card, three[2], three[1]]


def test_a_tie_has_no_winning_hand_but_shows_its_cards(admin_client, casino, deck):
    deck.top = "0D 0C 0S 0H"
    played = casino.do("deal", "stay")["round"]
    reported = RoundFactory(winner="tie", hand=[], cards=["9H", "9C"]).pk
    for pk, card in [(played, "Ten of clubs"), (reported, "Nine of hearts")]:
        page = admin_client.get(f"{LIST}{pk}/change/").text
        assert "Winning hand" not in page
        assert card in page
        assert card in admin_client.get(LIST).text


def test_a_search_for_no_card_says_so_once(admin_client):
    assert admin_client.get(LIST + "?q=.*").text.count("is not a card") == 1


def test_a_casino_round_shows_bets_hands_and_net_and_cannot_be_changed(admin_client, casino, deck):
    deck.top = "6D 0C 8S 8H 3D 0H KD 9C"
    url = f"{LIST}{casino.do('deal', 'split', 'double', 'stay')['round']}/change/"
    for page in (admin_client.get(url).text, admin_client.get(LIST).text):
        assert all(part in page for part in ("20 + 10", "+30", "Eight of hearts", "21 (+20)"))
    assert 'name="_save"' not in admin_client.get(url).text
    assert admin_client.post(url, {"winner": "dealer"}).status_code == 403
    assert admin_client.get(LIST + "add/").status_code == 403


def test_deleting_one(admin_client, three):
    Tally.objects.fold()
    url = f"{LIST}{three[2].pk}/delete/?_changelist_filters=table__exact%3Dclassic"
    assert admin_client.get(url).status_code == 200
    for _click in range(2):
        response = admin_client.post(url, {"post": "yes"}, follow=True)
        assert response.redirect_chain == [(LIST + "?table__exact=classic", 302)]
        assert f"Deleted round {three[2].pk}." in response.text
    for back in (url, url.replace("delete", "change")):
        assert admin_client.get(back).url == LIST + "?table__exact=classic"
    assert admin_client.get("/score").json() == {"dealer": 1, "player": 0, "ties": 1}


@pytest.mark.parametrize(("query", "across", "left"), [("", 0, 2), ("", 1, 0), ("?q=10", 1, 1)])
def test_deleting_many_asks_first(admin_client, three, query, across, left):
    form = {"action": "delete_selected", "_selected_action": three[2].pk, "index": 0}
    page = admin_client.post(LIST + query, form | {"select_across": across}).text
    assert f"Delete {3 - left} round" in page
    assert Round.objects.count() == 3
    assert "Deleted" in admin_client.post(LIST + query, confirmation(page), follow=True).text
    assert sum(Tally.objects.wins().values()) == Round.objects.count() == left
    assert admin_client.get("/admin/").status_code == 200


def select_all(client, round_):
    form = {"action": "delete_selected", "_selected_action": round_.pk, "select_across": 1}
    return confirmation(client.post(LIST, form | {"index": 0}).text)


def test_select_all_deletes_only_what_was_asked_about(admin_client, three):
    yes = select_all(admin_client, three[0])
    meanwhile = [RoundFactory(), RoundFactory(played_at=three[0].played_at)]
    three[1].delete()
    assert "Deleted 2 rounds" in admin_client.post(LIST, yes, follow=True).text
    assert list(Round.objects.all()) == meanwhile


def test_a_double_click_on_yes_deletes_and_logs_once(admin_client, three):
    yes = select_all(admin_client, three[0])
    for _click in range(2):
        assert "Deleted 3 rounds" in admin_client.post(LIST, yes, follow=True).text
    assert LogEntry.objects.count() == 1


def test_a_confirmation_that_has_expired_deletes_nothing(admin_client, three):
    yes = select_all(admin_client, three[0])
    Selection.objects.collection.delete_many({})
    assert "nothing was deleted" in admin_client.post(LIST, yes, follow=True).text
    assert Round.objects.count() == 3


def test_deleting_too_many_is_refused(admin_client, three, monkeypatch):
    monkeypatch.setattr(rounds, "MAX_DELETE", 2)
    form = {"action": "delete_selected", "_selected_action": three[0].pk, "select_across": 1}
    page = admin_client.post(LIST, form | {"index": 0, "post": "yes"}, follow=True).text
    assert "at most 2 rounds" in page
    assert Round.objects.count() == 3


def test_export_follows_the_filters_or_the_selection(admin_client, three):
    assert len(rows(admin_client.get(LIST + "export/"))) == 3
    (row,) = rows(admin_client.get(LIST + "export/?winner__exact=dealer"))
    assert (row["round"], row["winning_hand"]) == (str(three[1].pk), "0S 9D")
    form = {"action": "export_selected", "_selected_action": [three[1].pk], "index": 0}
    assert rows(admin_client.post(LIST, form)) == [row]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "'=1"])
def test_users_text_is_no_formula_in_a_spreadsheet(admin_client, text):
    RoundFactory(report_id=text, shuffle={"player_seed": text})
    (row,) = rows(admin_client.get(LIST + "export/"))
    assert row["report_id"] == row["player_seed"] == "'" + text


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "text", ["x;=1+1;", "x\t=1\t", "x\n=1", "x\r+1", 'x;"=1";', "x; @A1", "x,=1,", "x;;-1", "=1;=1"]
)
def test_no_separator_makes_a_formula_of_the_spreadsheets_csv(admin_client, text, separator):
    RoundFactory(report_id=text, shuffle={"player_seed": text})
    saved = admin_client.get(LIST + "export/spreadsheet/").getvalue().decode()
    sheet = csv.reader(io.StringIO(saved, newline=""), delimiter=separator)
    assert [cell for row in sheet for cell in row if cell.strip().startswith(tuple("=+-@"))] == []


def test_programs_get_the_text_as_it_is_and_spreadsheets_a_byte_order_mark(admin_client):
    round_ = RoundFactory(shuffle={"player_seed": "café;=1"})
    (row,) = rows(admin_client.get(LIST + "export/"))
    assert (row["round"], row["player_seed"]) == (str(round_.pk), "café;=1")
    form = {"action": "export_for_spreadsheet", "_selected_action": round_.pk, "index": 0}
    for response in (admin_client.get(LIST + "export/spreadsheet/"), admin_client.post(LIST, form)):
        saved = response.getvalue()
        assert saved.startswith(b"\xef\xbb\xbfround,")
        assert "café;'=1".encode() in saved


def test_the_list_counts_only_so_far_ahead_yet_reaches_the_end(admin_client, monkeypatch):
    monkeypatch.setattr(paging, "LOOK_AHEAD", 250)
    Round.objects.bulk_create(RoundFactory.build_batch(320))
    page = admin_client.get(LIST + "?q=K").text
    for words in ("250+ results", "250+ rounds", "All 250+ selected", "more rounds than this"):
        assert words in page
    assert "320 rounds" in admin_client.get(LIST + "?p=5").text
    assert len(listed(admin_client, "?p=7")) == 20


def test_the_overview(admin_client, three):
    Tally.objects.fold()
    RoundFactory(winner="dealer")
    context = admin_client.get(LIST + "overview/").context
    assert context["tables"][0] == ("Classic", 2, [(1, 50), (1, 50), (0, 0)])
    assert (context["total"], context["days"][0]) == (4, (timezone.now().date(), 3))


@pytest.mark.parametrize(
    ("may", "views", "deletes"),
    [([], 403, 403), (["view_round"], 200, 403), (["view_round", "delete_round"], 200, 302)],
)
def test_staff_permissions(client, may, views, deletes):
    one, other = RoundFactory.create_batch(2)
    pages = [LIST + path for path in ("", "export/", "export/spreadsheet/", "overview/")]
    pages.append(f"{LIST}{one.pk}/change/")
    assert {client.get(page).status_code for page in pages} == {302}
    client.force_login(StaffFactory(may=may))
    assert {client.get(page).status_code for page in pages} == {views}
    assert client.post(f"{LIST}{one.pk}/delete/", {"post": "yes"}).status_code == deletes
    form = {"action": "delete_selected", "_selected_action": other.pk, "index": 0, "post": "yes"}
    client.post(LIST, form)
    assert Round.objects.count() == (0 if deletes == 302 else 2)
    assert client.get("/admin/auth/user/").status_code == 403
