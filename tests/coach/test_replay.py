"""A round's public replay."""

import pytest

from scores.models import Round
from tests.support.player import Player

pytestmark = pytest.mark.django_db


def share(player, round_id, public="on"):
    """Gives the link."""
    assert player.client.post(f"/review/{round_id}/share/", {"public": public}).status_code == 303
    return player.client.get(f"/review/{round_id}/").context["link"]


def test_a_link_works_until_it_is_taken_back(casino, client):
    round_id = casino.play_round()["round"]
    link = share(casino, round_id)
    assert share(casino, round_id) == link
    assert client.get(link).status_code == 200
    assert client.get(f"/review/{round_id}/").status_code == 404
    assert round_id in casino.client.get("/review/?only=public").text
    assert not share(casino, round_id, "off")
    assert share(casino, round_id) != link
    assert client.get(link).status_code == 404


def test_it_shows_nothing_else_of_the_player(casino, client):
    casino.sign_up("Lovelace").play_round(player_seed="my own seed")
    stored = Round.objects.get(pk=casino.play_round()["round"])
    link = share(casino, stored.pk)
    client.cookies["standard"] = "perfect"
    before = client.get(link).text
    assert not any(
        str(own) in before
        for own in (
            "Lovelace",
            stored.pk,
            stored.player,
            "my own seed",
            stored.shuffle["commitment"],
            "<time",
        )
    )
    # Nor does it depend on the player's chips, or on their other cards.
    Round.objects.update(
        gone=[0, 20, 20, 20, 20, 20, 0, 0, 0, 0], stake=stored.stake | {"chips": 777}
    )
    assert client.get(link).text == before


def test_only_its_player_shares_a_round_and_only_a_finished_one(casino, deck):
    deck.top = "KH 7C 0S QD"
    url = f"/review/{casino.do('deal')['round']}/share/"
    assert casino.client.post(url, {"public": "on"}).status_code == 404
    casino.finish()
    assert Player("casino").client.post(url, {"public": "on"}).status_code == 404
    assert (casino.client.get(url).status_code, casino.client.post(url).status_code) == (405, 400)
    assert not Round.objects.get().share


@pytest.mark.parametrize(("merge", "status"), [("yes", 200), ("no", 404)])
def test_a_guests_link_lasts_as_long_as_someone_can_take_it_back(casino, classic, merge, status):
    classic.sign_up()
    link = share(casino, casino.play_round()["round"])
    assert casino.sign_in(merge=merge).client.get(link).status_code == status
