"""The public view of a seat. Both the HTML and the JSON are made from it.

This is the only place that hides the hole card, and nothing in it can reach the shoe.
"""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django.conf import settings

from blackjack import house_rules
from blackjack.cards import Card, points
from blackjack.hand import Hand, total
from blackjack.round import Phase, Round, Winner
from blackjack.rules import BLACKJACK, Action, Rules
from blackjack.shuffle import commitment
from common.numbers import number
from game import wording
from game.seat import Seat


@dataclass(frozen=True, slots=True)
class ShownCard:
    # None while it is face down.
    code: Card | None
    # Its place in the dealing order, and the hand's total once it is face up.
    place: int
    total: int
    # For a hole card that has been turned: the place of the card that it was turned before.
    turned_before: int | None = None
    # Whether that total counts an ace as 11. A lone ace and a blackjack aren't called soft.
    soft: bool = False

    @property
    def points(self) -> str:
        return f"soft {self.total}" if self.soft else str(self.total)


@dataclass(frozen=True, slots=True)
class ShownHand:
    cards: tuple[ShownCard, ...] = ()
    total: int = 0
    bet: Decimal = Decimal(0)
    # Once the round is over.
    result: str = ""
    net: Decimal | None = None

    @property
    def codes(self) -> list[Card | None]:
        return [card.code for card in self.cards]

    @property
    def points(self) -> str:
        return self.cards[-1].points if self.cards else "0"


@dataclass(frozen=True, slots=True)
class ShownRound:
    phase: Phase = Phase.WAITING
    dealer: ShownHand = ShownHand()
    hands: tuple[ShownHand, ...] = ()
    active: int | None = None
    bet: int = 0
    insurance: Decimal = Decimal(0)
    # No secret: a hole card is checked at once, and without one it is the stake, until the end.
    insurance_net: Decimal = Decimal(0)
    just_checked: bool = False
    winner: Winner | None = None
    headline: str = ""
    reason: str = ""
    net: Decimal | None = None
    verdict: str = ""
    even_money: bool = False

    @property
    def split(self) -> int:
        """How many hands a split has made, or 0."""
        return len(self.hands) if len(self.hands) > 1 else 0


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    step: int
    actions: list[str]
    round: ShownRound
    round_id: str | None
    chips: Decimal
    deck: str
    # Whether the API was wanted, and failed.
    fell_back: bool
    shuffle: dict[str, str | None]
    next_commitment: str
    # Whether the next deal shuffles.
    shuffles_next: bool
    cards_left: int

    @property
    def rule_fields(self) -> house_rules.Fields:
        return house_rules.dump(self.rules)

    def as_json(self) -> dict[str, Any]:
        round_, betting = self.round, self.rules.betting
        state: dict[str, Any] = {
            "table": self.rules.name,
            "step": self.step,
            "phase": round_.phase,
            "actions": self.actions,
            "dealer": hand_json(round_.dealer),
            "hands": [hand_json(hand, stakes=betting) for hand in round_.hands],
            "winner": round_.winner,
            "deck": self.deck,
            "round": self.round_id,
        }
        if betting:
            state |= {
                "chips": number(self.chips),
                "active": round_.active,
                "insurance": number(round_.insurance),
                "net": None if round_.net is None else number(round_.net),
                "cards_left": self.cards_left,
                "rules": self.rule_fields,
            }
        if "local" in (self.deck, settings.DECK_SOURCE):
            state["next_commitment"] = self.next_commitment
        if self.shuffle:
            state["shuffle"] = self.shuffle
        return state


def public(seat: Seat) -> State:
    deck = seat.shoe.source if seat.shoe else settings.DECK_SOURCE
    return State(
        rules=seat.rules,
        step=seat.step,
        actions=seat.legal,
        round=show(seat.round) if seat.round else ShownRound(),
        round_id=str(seat.round_id) if seat.round else None,
        chips=seat.chips,
        deck=deck,
        fell_back=bool(seat.shoe and seat.shoe.fell_back),
        shuffle=seat.shoe.proof if seat.shoe else {},
        next_commitment=commitment(seat.next_seed),
        shuffles_next=seat.live_shoe is None,
        cards_left=seat.rules.shoe_size - (seat.position if seat.live_shoe else 0),
    )


def show(round_: Round) -> ShownRound:
    winner = round_.winner
    return ShownRound(
        phase=round_.phase,
        dealer=_dealer(round_),
        hands=tuple(_player(round_, hand) for hand in round_.hands),
        active=None if winner else round_.active,
        bet=round_.bet,
        insurance=round_.insurance,
        insurance_net=round_.insurance_gain,
        just_checked=round_.rules.dealer_checks
        and round_.actions in ((Action.INSURE,), (Action.DECLINE,)),
        winner=winner,
        headline=wording.HEADLINES[winner] if winner else "",
        reason=wording.reason(round_) if winner else "",
        net=round_.net if winner else None,
        verdict=wording.verdict(round_) if winner else "",
        even_money=round_.is_even_money,
    )


def _dealer(round_: Round) -> ShownHand:
    cards = shown_cards(round_.rules, round_.dealer)
    if round_.rules.hole_card:
        up, hole, *drawn = cards
        if round_.over:
            before = drawn[0].place if drawn else round_.drawn
            cards = (up, replace(hole, turned_before=before), *drawn)
        else:
            cards = (up, ShownCard(None, hole.place, up.total))
    return ShownHand(cards, cards[-1].total if cards else 0)


def _player(round_: Round, hand: Hand) -> ShownHand:
    cards = shown_cards(round_.rules, hand)
    if round_.over and round_.insurance and round_.is_even_money:
        return ShownHand(cards, hand.total, hand.bet, "Won", round_.net)
    if round_.over:
        return ShownHand(
            cards, hand.total, hand.bet, wording.result(round_, hand), round_.gain(hand)
        )
    return ShownHand(cards, hand.total, hand.bet, "Bust" if hand.bust else "")


def shown_cards(rules: Rules, hand: Hand) -> tuple[ShownCard, ...]:
    shown, hard = [], 0
    for count, (code, place) in enumerate(zip(hand.cards, hand.places, strict=True), 1):
        so_far, hard = total(rules, hand.cards[:count]), hard + points(code)
        named = count > 2 or (count == 2 and so_far != BLACKJACK)
        shown.append(
            ShownCard(code, place, so_far, soft=named and rules.soft_aces and so_far > hard)
        )
    return tuple(shown)


def hand_json(hand: ShownHand, *, stakes: bool = False) -> dict[str, Any]:
    shown: dict[str, Any] = {"cards": hand.codes, "total": hand.total}
    if stakes:
        shown["bet"] = number(hand.bet)
    return shown
