from urllib.parse import urlencode

from django import template

from blackjack.cards import Card
from coach.advice.settings import settings_of
from coach.strategy.ramps import ramp_fields
from common.numbers import signed

register = template.Library()

_SUITS = str.maketrans("SDCH", "♠♦♣♥")


@register.filter
def worth(value: float, bet: int | None) -> str:
    """In chips at that bet, or else for each chip bet."""
    return signed(value * bet, 2) if bet else signed(value, 3)


@register.filter
def listed(cards: list[Card]) -> str:
    """Such as "10, K♥". A bare rank has no suit."""
    return ", ".join(cards).replace("0", "10").translate(_SUITS) or "no card"


@register.simple_tag(takes_context=True)
def own_ramp(context: template.RequestContext) -> str:
    """For a link to the planner, whose address must hold the bets that it prices."""
    ramp = settings_of(context.request).ramp
    return f"&{urlencode(ramp_fields(ramp))}" if ramp else ""


@register.filter
def edge(percent: float) -> str:
    """A house edge, with a true minus sign where it favours the player."""
    return signed(percent, 2).removeprefix("+") + "%"
