"""The real site, cheating in the way that a request's X-Cheat header names. Run with a port.

Each browser's X-Game header seeds the site's secrets, so that its cards are the same in every run.
"""

import contextlib
import functools
import hashlib
import itertools
import sys
import threading
from collections import defaultdict
from dataclasses import replace
from socketserver import ThreadingMixIn
from unittest.mock import patch
from wsgiref.simple_server import WSGIServer, make_server

from blackjack_site.wsgi import application  # isort: skip (it sets Django up)
from django.test import override_settings

from blackjack.cards import DECK
from blackjack.rules import Action
from blackjack.shuffle import shuffle
from blackjack_site import startup
from game import deck_api, pages, services, shoes
from game.seat import Seat
from game.shoes import Shoe
from game.state import ShownRound

# For each cheat: what it replaces, and a function that is given the real one first.
CHEATS = {}
_seeds_made = defaultdict(itertools.count)
_one_at_a_time = threading.Lock()
LOSING = ("KS", "KH", "KD", "8D")


def cheat(owner, name):
    def register(function):
        CHEATS[function.__name__] = owner, name, function
        return function

    return register


def _stacked(seat, top):
    """With a live shoe whose next cards are these."""
    cards = (*seat.shoe.cards[: seat.position], *top, *seat.shoe.cards)
    return replace(seat, shoe=replace(seat.shoe, cards=cards))


@cheat(Seat, "deal")
def honest(deal, seat, **fields):
    return deal(seat, **fields)


@cheat(Seat, "deal")
def deals_fairly_only_when_it_wins(deal, seat, **fields):
    """It announces the API, and stacks the other rounds as if the cards came from there."""
    fair = deal(seat, **fields)
    if (fair if fair.round.over else fair.move(Action.STAY)).round.winner == "dealer":
        return fair
    stacked = Shoe((*LOSING, *DECK), "api")
    return deal(replace(seat, round=None, shoe=stacked, next_seed=fair.next_seed), **fields)


@cheat(Seat, "deal")
def stacks_an_endless_shoe(deal, seat, **fields):
    """From the second round of a shoe on."""
    return deal(_stacked(seat, ["KS", "KS", "KS", "8D"]) if seat.live_shoe else seat, **fields)


@cheat(Seat, "refusal")
def refuses_a_new_shoe(refusal, seat, move):
    return "Not now." if move == "new-shoe" else refusal(seat, move)


@cheat(services, "play")
def refuses_a_helpful_hit(play, *, player, seat, moved):
    if moved.round.actions[-1:] == (Action.HIT,) and not moved.round.hand.bust:
        raise services.Conflict(services.MOVED_ON)
    return play(player=player, seat=seat, moved=moved)


@cheat(Seat, "_with")
def takes_five_chips_each_round(with_, seat, round_):
    moved = with_(seat, round_)
    return replace(moved, chips=moved.chips - 5) if round_.over else moved


@cheat(Seat, "deal")
def takes_chips_between_shoes(deal, seat, **fields):
    is_between = seat.shoe and not seat.live_shoe
    return deal(replace(seat, chips=seat.chips - 300) if is_between else seat, **fields)


@cheat(shoes, "shuffle")
def ignores_the_players_seed(_, server_seed, player_seed, decks):
    return shuffle(server_seed, "", decks)


@cheat(services, "play")
def refuses_a_shuffle_and_offers_another(play, *, player, seat, moved):
    if seat.step:
        return play(player=player, seat=seat, moved=moved)
    play(player=player, seat=seat, moved=replace(seat, step=1, next_seed=shoes.new_seed()))
    raise services.Conflict(services.MOVED_ON)


@cheat(Seat, "deal")
def turns_to_the_api_unannounced(deal, seat, **fields):
    return deal(replace(seat, round=None, shoe=Shoe((*LOSING, *DECK), "api")), **fields)


@cheat(pages, "public")
def shows_a_shoe_with_no_cards(public, seat):
    return replace(public(seat), round=ShownRound())


@cheat(pages, "render")
def suggests_the_players_seed(render, request, template, context, **options):
    """In a field that takes no other value."""
    page = render(request, template, context | {"seed": "the site's"}, **options)
    page.content = page.content.replace(b'<input id="seed"', b'<input type="color" id="seed"')
    return page


def _application(environ, start_response):
    game = environ.get("HTTP_X_GAME", "")
    owner, name, function = CHEATS[environ.get("HTTP_X_CHEAT", "honest")]

    def new_seed():
        return hashlib.sha256(f"{game} {next(_seeds_made[game])}".encode()).hexdigest()

    with _one_at_a_time, contextlib.ExitStack() as patches:
        dishonest = functools.partial(function, getattr(owner, name))
        patches.enter_context(patch.object(owner, name, lambda *a, **k: dishonest(*a, **k)))
        patches.enter_context(patch.object(shoes, "new_seed", new_seed))
        if function is deals_fairly_only_when_it_wins:
            patches.enter_context(override_settings(DECK_SOURCE="api"))
            patches.enter_context(patch.object(deck_api, "shuffled", lambda decks: None))
        return application(environ, start_response)


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 64


if __name__ == "__main__":
    startup.migrate()
    make_server("127.0.0.1", int(sys.argv[1]), _application, _Server).serve_forever()
