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
from decimal import Decimal
from socketserver import ThreadingMixIn
from unittest.mock import patch
from wsgiref.simple_server import WSGIServer, make_server

from blackjack_site.wsgi import application  # isort: skip (it sets Django up)
from blackjack import round as engine
from blackjack.rules import Action
from blackjack.shuffle import commitment, shuffle
from blackjack_site import startup
from game import house_wording, pages, services, shoes
from game.seat import Seat
from game.shoes import Shoe

# For each cheat: what it replaces, and a function that is given the real one first.
CHEATS = {}
_seeds_made = defaultdict(itertools.count)
_one_at_a_time = threading.Lock()
_request = {}


def cheat(owner, name):
    def register(function):
        CHEATS[function.__name__] = owner, name, function
        return function

    return register


def _dealt_from(seat, start):
    round_ = seat.round
    dealt = engine.deal(seat.rules, seat.shoe.cards[start:], round_.bet, round_.chips_before)
    return replace(seat, step=seat.step - 1, start=start, owed=())._with(dealt)


@cheat(Seat, "deal")
def honest(deal, seat, **fields):
    return deal(seat, **fields)


@cheat(Seat, "deal")
def skips_the_first_cards(deal, seat, **fields):
    return _dealt_from(deal(seat, **fields), 3)


@cheat(Seat, "deal")
def skips_a_card_between_rounds(deal, seat, **fields):
    dealt = deal(seat, **fields)
    return _dealt_from(dealt, dealt.start + 1) if dealt.start else dealt


@cheat(Seat, "deal")
def plays_a_round_unseen(deal, seat, **fields):
    dealt = deal(seat, **fields)
    return replace(_dealt_from(dealt, dealt.start + 5), step=seat.step + 3)


@cheat(Seat, "deal")
def swaps_its_seed(deal, seat, **fields):
    return deal(replace(seat, next_seed=shoes.new_seed()), **fields)


@cheat(Seat, "deal")
def uses_its_seed_again(deal, seat, **fields):
    return replace(deal(seat, **fields), next_seed=seat.next_seed)


@cheat(Seat, "deal")
def picks_the_players_seed(deal, seat, **fields):
    return deal(seat, **fields | {"player_seed": "the site's"})


@cheat(Seat, "deal")
def stakes_more_than_was_bet(deal, seat, *, bet, player_seed):
    return deal(seat, bet=2 * bet, player_seed=player_seed)


@cheat(shoes, "shuffle")
def ignores_the_players_seed(_, server_seed, player_seed, decks):
    return shuffle(server_seed, "", decks)


@cheat(shoes, "shuffle")
def uses_more_decks(_, server_seed, player_seed, decks):
    return shuffle(server_seed, player_seed, decks + 1)


@cheat(shoes, "shuffle")
def skips_a_card_in_a_round(_, *seeds):
    cards = shuffle(*seeds)
    return (*cards[:3], *cards[4:], cards[3])


@cheat(shoes, "new_shoe")
def blames_the_api(new_shoe, **seeds):
    return Shoe(new_shoe(**seeds).cards[::-1], "api")


@cheat(engine, "_open")
def gives_the_dealer_the_players_cards(open_, round_):
    """Every card is dealt in its turn, and is labelled with its true place."""
    hand = round_.dealer._replace(bet=round_.hand.bet)
    return open_(round_._replace(hands=(hand,), dealer=round_.hand._replace(bet=Decimal(0))))


@cheat(engine, "dealer_draws")
def lets_the_dealer_draw_on(_, rules, hard, aces):
    return hard < 22


@cheat(engine, "dealer_draws")
def stops_the_dealer_early(_, rules, hard, aces):
    return False


@cheat(engine, "refusal")
def hides_a_good_play(refusal, round_, action):
    return "Not now." if action == "double" else refusal(round_, action)


@cheat(engine.Round, "gain")
def pays_short(gain, round_, hand):
    return gain(round_, hand) - 1


@cheat(pages, "public")
def shows_another_up_card_at_first(public, seat):
    state = public(seat)
    if not seat.round or seat.round.over:
        return state
    up, hole = state.round.dealer.cards
    dealer = replace(state.round.dealer, cards=(replace(up, code=seat.shoe.cards[-1]), hole))
    return replace(state, round=replace(state.round, dealer=dealer))


@cheat(pages, "public")
def names_the_wrong_winner(public, seat):
    state = public(seat)
    wrong = state.round.winner and ("tie" if state.round.winner == "dealer" else "dealer")
    return replace(state, round=replace(state.round, winner=wrong))


@cheat(pages, "public")
def keeps_its_seed(public, seat):
    state = public(seat)
    return replace(state, shuffle=state.shuffle and state.shuffle | {"server_seed": None})


@cheat(pages, "public")
def swaps_its_seed_under_the_same_fingerprint(public, seat):
    state = public(seat)
    secret = state.shuffle.get("server_seed")
    return (
        replace(state, shuffle=state.shuffle | {"server_seed": commitment(secret)})
        if secret
        else state
    )


@cheat(Seat, "_with")
def shuffles_early(with_, seat, round_):
    return replace(
        with_(replace(seat, rules=replace(seat.rules, retire_at=999)), round_), rules=seat.rules
    )


@cheat(Seat, "_with")
def deals_past_the_cut(with_, seat, round_):
    return replace(
        with_(replace(seat, rules=replace(seat.rules, retire_at=0)), round_), rules=seat.rules
    )


@cheat(services, "play")
def refuses_a_shuffle_and_offers_another(play, *, player, seat, moved):
    if seat.step:
        return play(player=player, seat=seat, moved=moved)
    play(player=player, seat=seat, moved=replace(seat, step=1, next_seed=shoes.new_seed()))
    raise services.Conflict(services.MOVED_ON)


@cheat(services, "play")
def shows_a_refused_shuffles_seed(play, *, player, seat, moved):
    if seat.step:
        return play(player=player, seat=seat, moved=moved)
    play(player=player, seat=seat, moved=moved if moved.round.over else moved.move(Action.STAY))
    raise services.Conflict(services.MOVED_ON)


_first_rounds = {}


@cheat(pages, "table")
def passes_off_later_rounds_as_the_first(table, request, seat, **options):
    """It calls each move refused, and shows it under the first round's id and seeds."""
    first = _first_rounds.get(request.headers["X-Game"])
    if first is None:
        if seat.round and seat.round.over:
            _first_rounds[request.headers["X-Game"]] = seat
        return table(request, seat, **options)
    return table(request, replace(seat, shoe=first.shoe, round_id=first.round_id), status=409)


@cheat(Seat, "deal")
def deals_other_rules_than_it_prints(deal, seat, **fields):
    dealt = deal(replace(seat, rules=replace(seat.rules, decks=8, retire_at=104)), **fields)
    return replace(dealt, rules=seat.rules)


@cheat(house_wording, "about")
def prints_other_rules_after_the_deal(about, rules):
    return about(replace(rules, hits_soft_17=_request.get("REQUEST_METHOD") == "POST"))


@cheat(pages, "render")
def suggests_the_players_seed(render, request, template, context, **options):
    return render(request, template, context | {"seed": "the site's"}, **options)


def _whatever_the_round(seat_for=services.seat_for, **seen):
    return seat_for(**seen | {"round": ""})


def _application(environ, start_response):
    game = environ.get("HTTP_X_GAME", "")
    owner, name, function = CHEATS[environ.get("HTTP_X_CHEAT", "honest")]

    def new_seed():
        return hashlib.sha256(f"{game} {next(_seeds_made[game])}".encode()).hexdigest()

    with _one_at_a_time, contextlib.ExitStack() as patches:
        _request.update(environ)
        dishonest = functools.partial(function, getattr(owner, name))
        patches.enter_context(patch.object(owner, name, lambda *a, **k: dishonest(*a, **k)))
        patches.enter_context(patch.object(shoes, "new_seed", new_seed))
        # It may have shown a round under another id, so it can't refuse a move for naming that.
        patches.enter_context(patch.object(services, "seat_for", _whatever_the_round))
        return application(environ, start_response)


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 64


if __name__ == "__main__":
    startup.migrate()
    make_server("127.0.0.1", int(sys.argv[1]), _application, _Server).serve_forever()
