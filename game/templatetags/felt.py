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
@functools.lru_cache(maxsize=1024)
def part(name: str, **context: Hashable) -> SafeString:
    """`include ... only`, remembered. For parts that have few forms."""
    return render_to_string(f"table/{name}.html", context)


@register.simple_tag
def hand(shown: ShownHand, who: str, betting: bool = False) -> SafeString:
    """A hand and its labels, with what `dealing.js` needs to deal it. None of it is users' text."""
    slots = "".join(
        f'<span class="slot" data-place="{dealt.place}" data-total="{dealt.total}"'
        + (f' data-code="{dealt.code}"' if dealt.code else "")
        + (f' data-turned-before="{dealt.turned_before}"' if dealt.turned_before else "")
        + f'><span class="piece">{card(dealt.code)}</span></span>'
        for dealt in shown.cards
    )
    stake = {"bet": shown.bet, "result": shown.result, "net": shown.net} if betting else {}
    labels = part("labels", who=who, total=shown.total, **stake)
    return mark_safe(f'<div class="hand">{slots}</div>{labels}')
