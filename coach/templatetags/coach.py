from django import template

from common.numbers import signed

register = template.Library()


@register.filter
def worth(value: float, bet: int | None) -> str:
    """In chips at that bet, or else for each chip bet."""
    return signed(value * bet, 2) if bet else signed(value, 3)
