"""The settings for the coach and for counting, and spot checks."""

import pytest

from coach.advice import spot_checks
from coach.advice.settings import settings_of
from coach.advice.standard import Standard
from players import preferences
from tests.support.player import FETCH, JSON

pytestmark = pytest.mark.django_db
BETS = {f"bet{n}": bet for n, bet in enumerate((5, 10, 20, 40, 60, 80, 100))}


def choose(player, **fields):
    return player.client.post("/coach/", fields)


def settings(player):
    return settings_of(player.client.get("/tables/").wsgi_request)


def test_every_standard_is_a_setting():
    assert preferences.CHOICES["standard"] == tuple(Standard)


def test_a_setting_changes_no_other(casino):
    choose(casino, count="shown", checks="on")
    assert (settings(casino).count, settings(casino).standard) == ("shown", "basic")
    choose(casino, standard="Hi-Lo")
    assert (settings(casino).count, settings(casino).standard) == ("shown", "hilo")


def test_a_ramp_that_is_switched_off_stays_off_whatever_its_bets(casino):
    choose(casino, compare="on", **BETS)
    assert settings(casino).ramp.bets[0] == 5
    choose(casino, compare="off", **BETS | {"bet0": 7})
    assert settings(casino).ramp is None
    page = casino.client.get("/coach/counting/", BETS).text
    assert 'name="compare" checked' not in page
    assert '<option value="hilo">' in page


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"bet2": "501"}, "0 to 500"), ({"bet2": "2.5"}, "whole"), ({"bet6": ""}, "+6 or more")],
)
def test_a_bad_ramp_is_named_and_kept_in_the_form(casino, fields, cause):
    refused = choose(casino, compare="on", checks="on", **BETS | fields)
    assert (refused.status_code, cause in refused.context["error"]) == (400, True)
    assert all(kept in refused.text for kept in ('value="80"', 'name="checks" checked'))
    assert "ramp" not in casino.client.cookies


@pytest.mark.parametrize("path", ["/coach/", "/account/settings/"])
@pytest.mark.parametrize(
    "fields",
    [
        {"ramp": "0-0-0-0-0-0-0"},
        {"ramp": "10-10-20-40-60-80-999"},
        {"ramp": "10-20"},
        {"count": "yes"},
        {"speed": "warp"},
    ],
    ids=str,
)
def test_every_route_refuses_what_the_form_would(casino, path, fields):
    casino.sign_up()
    refused = casino.client.post(path, fields | {"coach": "on"}, headers=JSON)
    assert refused.json()["error"].startswith(f"{next(iter(fields))} must be")
    assert not settings(casino).coach


def test_a_bad_ramp_that_was_stored_is_no_ramp(casino):
    casino.client.cookies["ramp"] = "0-0-0-0-0-0-0"
    assert settings(casino).ramp is None


@pytest.fixture
def asked(casino, deck, monkeypatch):
    """A player who is being asked for the count, which is -3."""
    monkeypatch.setattr(spot_checks, "_EVERY", 1)
    deck.top = "KS KH 0D 9C  2S 3H 4D 5C KD QD"
    choose(casino, count="shown", checks="on")
    casino.do("deal", "stay")
    return casino


def answer(player, said, **fields):
    return player.post("count", FETCH, said=said, **fields).text


def test_a_spot_check_hides_the_count_and_outlasts_a_reload(asked):
    page = asked.client.get(asked.url).text
    assert "Running count?" in page
    assert '<details id="count">' in page


@pytest.mark.parametrize(("said", "verdict"), [(" −3 ", "Right"), ("+3", "Not +3")])
def test_the_first_answer_stands(asked, said, verdict):
    assert f"<h2>{verdict}</h2>" in answer(asked, said)
    assert f"<h2>{verdict}</h2>" in answer(asked, "0")
    assert f"<h2>{verdict}</h2>" in asked.client.get(asked.url).text


def test_an_unreadable_or_stale_answer_leaves_the_check_open(asked):
    assert "Type a whole number" in answer(asked, "three")
    assert "Running count?" in answer(asked, "-3", step=1)


def test_a_blank_skips_it(asked):
    page = answer(asked, "")
    assert "Running count" not in page
    assert asked.client.get("/review/").context["counted"] is None


def test_review_says_how_well_the_player_counted(asked):
    answer(asked, "-3")
    asked.do("deal", "stay")
    answer(asked, "4")
    page = asked.client.get("/review/").text
    assert "<b>1 of 2</b> right. When you missed it, you were 5 out" in page
