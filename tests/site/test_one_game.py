"""A player has one game, every page uses it, and an address shows a friend the same page."""

import html
import re
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

import pytest
from django.test import Client

from blackjack import house_rules
from game.house_wording import PRESETS
from tests.support.player import FETCH, JSON, Player

pytestmark = pytest.mark.django_db
BROWSER = {"Accept": "text/html"}
GAMES = {preset.name: preset for preset in PRESETS}
SIX_TO_FIVE, EUROPEAN = GAMES["Las Vegas 6:5"], GAMES["European"]
RAMP = {f"bet{n}": bet for n, bet in enumerate((5, 5, 15, 30, 45, 60, 75))}
# Pages that are about the reader, whoever sent the link.
PERSONAL = re.compile(r"/learn/$|/coach/|/review/|/check/")


def visit(client, url):
    """Gives the address that the browser ends at, and the page."""
    page = client.get(url, headers=BROWSER, follow=True)
    return page.redirect_chain[-1][0] if page.redirect_chain else url, page


def rules_on(page):
    """Those that the page was drawn for, if it is about a game."""
    return page.context.get("rules")


def links_on(url, page):
    """But for those that say that they lead to another game, and downloads."""
    text = re.sub(r'(?s)<ul class="games">.*?</ul>', "", page.text)
    found = (html.unescape(link) for link in re.findall(r'<a [^>]*?href="([^"#]+)', text))
    return [urljoin(url, link) for link in found if not re.search(r"\.(csv|ics)", link)]


def crawl(client):
    """Every page that links lead to, once for each path and set of fields in its address."""
    waiting, seen = ["/play/"], set()
    while waiting:
        parts = urlsplit(link := waiting.pop(0))
        fields = dict(parse_qsl(parts.query))
        game = frozenset(
            pair for pair in fields.items() if pair[0] in ("table", *house_rules.FIELDS)
        )
        if (kind := (parts.path, frozenset(fields), game)) not in seen:
            seen.add(kind)
            url, page = visit(client, link)
            assert page.status_code == 200, link
            yield url, page
            waiting += links_on(url, page)


def content(page):
    """Without what depends on who is looking."""
    main = page.text.partition("<main")[2]
    return re.sub(
        r'(?s)<form class="looking".*?</form>|<nav class="pills".*?</nav>|value="\w{64}"|\s+',
        "",
        main,
    )


@pytest.fixture
def owner(deck):
    """With a game, a ramp, a round of it that is public, and an unusual bet."""
    player = Player("custom")
    player.client.post("/learn/table/", SIX_TO_FIVE.fields)
    player.client.post("/coach/", {"compare": "on"} | RAMP)
    deck.top = "6D 0C 0S 3H 9C"
    player.look()
    player.do("deal", "hit", bet=75)
    player.client.post(f"/review/{player.state['round']}/share/", {"public": "on"})
    return player


def test_every_link_from_every_page_keeps_the_game_for_its_player_and_for_strangers(owner):
    stranger, other = Client(), Client()
    other.post("/tables/", EUROPEAN.fields)
    other.post("/coach/", {"compare": "on"} | RAMP | {"bet6": 500})
    about_it = set()
    for url, page in crawl(owner.client):
        if not (rules := rules_on(page)):
            continue
        path = urlsplit(url).path
        about_it.add(path)
        assert rules == SIX_TO_FIVE.rules, url
        for friend in () if PERSONAL.match(path) else (stranger, other):
            theirs = visit(friend, url)[1]
            assert rules_on(theirs) == SIX_TO_FIVE.rules, url
            if path.startswith(("/strategy/", "/odds/", "/replay/")):
                assert content(theirs) == content(visit(owner.client, url)[1]), url
    assert about_it >= {
        "/table/custom/", "/learn/", "/learn/drill/", "/learn/map/", "/learn/test/", "/odds/",
        "/learn/count/indices/", "/strategy/", "/strategy/indices/", "/strategy/counting/",
    }  # fmt: skip
    assert any(path.startswith("/replay/") for path in about_it)
    assert rules_on(visit(other, "/play/")[1]) == EUROPEAN.rules
    assert visit(stranger, "/play/")[0] == "/table/classic/"


@pytest.mark.parametrize(
    "url", ["/tables/", "/learn/table/", "/table/custom/rules/", "/rooms/practise/"]
)
def test_picking_it_anywhere_sets_it_everywhere(casino, url):
    casino.client.post(url, EUROPEAN.fields | {"step": 0})
    casino.sign_up()
    laptop = Player("custom").sign_in()
    assert laptop.state["rules"] == EUROPEAN.fields
    for path in ("/play/", "/learn/", "/strategy/", "/odds/", "/strategy/counting/", "/coach/"):
        assert "Game: </span><b>European</b>" in visit(laptop.client, path)[1].text, path


def test_the_home_page_and_json_keep_their_defaults(owner):
    get = owner.client.get
    assert get("/").context["table"] == "classic"
    for query in ("", "table=custom"):
        assert get(f"/strategy/?{query}", headers=JSON).json()["rules"]["blackjack"] == "3:2"
    assert list(get("/odds/?player=6,5&dealer=5", headers=JSON).json()["ev"]) == ["hit", "stay"]


def test_the_picker_leads_back_to_the_page_with_the_new_game_and_what_was_typed(client):
    back = "/strategy/?table=casino&hours=7"
    page = client.post(f"/tables/?next={quote(back)}", EUROPEAN.fields, follow=True)
    assert (page.context["rules"], page.context["trip_query"]) == (EUROPEAN.rules, {"hours": "7"})
    assert client.post("/tables/?next=//example.org/").url == "/table/casino/"


def test_a_live_round_is_finished_under_its_own_rules_and_then_the_table_offers_the_change(deck):
    player, deck.top = Player("custom"), "6D 0C 0S 9H 9C"
    before = player.do("deal")
    page = player.client.post("/tables/", EUROPEAN.fields, follow=True).text
    assert "European rules start after this round." in page
    assert player.look() == before
    felt = player.post("stay", FETCH).text
    assert all(words in felt for words in ("You win 10", "Play European rules"))
    assert 'name="bet"' not in felt


def test_a_link_to_other_rules_in_mid_round_leaves_the_round_alone(owner, deck):
    deck.top = "6D 0C 0S 9H 9C"
    before = owner.do("new-shoe", "deal")
    page = visit(owner.client, "/table/custom/?decks=8&surrender=none")[1]
    assert "Your link is to Atlantic City rules." in page.text
    assert owner.look() == before


def test_the_tabs_keep_a_trip_and_a_comparison(client):
    url = "/strategy/?table=casino&hours=7&vs-decks=2"
    for tab in ("Hi-Lo", "Chart"):
        (link,) = re.findall(rf'href="([^"]+)"[^>]*>{tab}</a>', client.get(url).text)
        url = html.unescape(link)
    page = client.get(url).context
    assert (page["trip_query"], page["other"].decks) == ({"hours": "7"}, 2)


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("/", "Play"), ("/tables/", "Play"), ("/learn/", "Learn"), ("/learn/table/", "Learn"),
        ("/strategy/", "Strategy"), ("/odds/", "Strategy"), ("/strategy/counting/", "Strategy"),
        ("/review/", "Review"), ("/account/login/", "Sign in"),
    ],
)  # fmt: skip
def test_the_navigation_has_five_items_and_marks_one(client, path, marked):
    (nav,) = re.findall(r'(?s)<nav aria-label="Site">(.*?)</nav>', client.get(path).text)
    assert re.findall(r">([^<]+)</a>", nav) == ["Play", "Learn", "Strategy", "Review", "Sign in"]
    assert re.findall(r'aria-current="true">([^<]+)', nav) == [marked]
