"""Tags for the felt, which is drawn for every action and so has to be quick."""

import functools
from collections.abc import Hashable

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from game.state import ShownHand
from scores.templatetags.cards import card

register = template.Library()


@register.simple_tag
@functools.lru_cache(maxsize=512)
def part(name: str, **context: Hashable) -> SafeString:
    """`include ... only`, remembered. For parts that have few forms."""
    return render_to_string(f"table/{name}.html", context)


@register.simple_tag
def slots(hand: ShownHand) -> SafeString:
    """A hand's cards, with what `dealing.js` needs to deal them. None of it is users' text."""
    return mark_safe(
        "".join(
            f'<span class="slot" data-place="{shown.place}" data-total="{shown.total}"'
            + (f' data-code="{shown.code}"' if shown.code else "")
            + (f' data-turned-before="{shown.turned_before}"' if shown.turned_before else "")
            + f'><span class="piece">{card(shown.code)}</span></span>'
            for shown in hand.cards
        )
    )
