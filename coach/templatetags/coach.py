from django import template

from coach import coaching
from coach.judged import Coaching
from coach.standard import Standard
from common import heavy
from common.numbers import signed

register = template.Library()


@register.simple_tag(takes_context=True)
def advice(context: template.Context) -> Coaching | None:
    """The coach's view of the player's last decision. With the coach off, nothing is worked out."""
    if not context["coach"] or not (last := context["last_decision"]()):
        return None
    standard, hinted = context.get("standard") or Standard.BASIC, context.get("last_was_hinted")
    with heavy.optional():  # The move is made, so the player must see it.
        return coaching.coach(last[0], standard, last[1], hinted=bool(hinted))
    return None


@register.simple_tag(takes_context=True)
def is_asking(context: template.Context) -> bool:
    """Whether a spot check is open. It comes with a round's result, and only then."""
    return bool(context.get("check_is_due") and context["game_over"] and not context.get("checked"))


@register.filter
def worth(value: float, bet: int | None) -> str:
    """In chips at that bet, or else for each chip bet."""
    return signed(value * bet, 2) if bet else signed(value, 3)
