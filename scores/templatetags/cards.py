"""Cards and chips in templates. `card.html` draws every card on the site, from `deck.svg`."""

import functools
from collections.abc import Iterable

from django import template
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.autoreload import file_changed
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from blackjack.cards import RANK_NAMES, SUIT_NAMES, Card, card_name
from common.numbers import number, signed

register = template.Library()

# Pip centres on a card of 100 by 140. Those below the middle stand on their heads.
_SIDES = (34, 66)
_CORNERS = [(x, y) for x in _SIDES for y in (25, 115)]
_SIX = [*_CORNERS, *((x, 70) for x in _SIDES)]
_EIGHT = [*_CORNERS, *((x, y) for x in _SIDES for y in (55, 85))]
_PIPS = {
    "2": [(50, 25), (50, 115)],
    "3": [(50, 25), (50, 70), (50, 115)],
    "4": _CORNERS,
    "5": [*_CORNERS, (50, 70)],
    "6": _SIX,
    "7": [*_SIX, (50, 47)],
    "8": [*_SIX, (50, 47), (50, 93)],
    "9": [*_EIGHT, (50, 70)],
    "0": [*_EIGHT, (50, 40), (50, 100)],
}


@register.simple_tag
@functools.cache  # Measured: it saves 15% of an action that answers in HTML.
def card(code: Card | None, small: bool = False) -> SafeString:
    """A card's face, or its back for None. A small one shows only its rank and suit."""
    context: dict[str, object] = {"code": code, "small": small}
    if code:
        pips = _PIPS.get(code[0], [])
        context |= {
            "name": card_name(code).capitalize(),
            "rank": RANK_NAMES[code[0]],
            "suit": SUIT_NAMES[code[1]],
            "court": code[0] in "JQK",
            "halves": (
                [(x, y) for x, y in pips if y <= 70],
                [(100 - x, 140 - y) for x, y in pips if y > 70],
            ),
        }
    return mark_safe(" ".join(render_to_string("card.html", context).split()))


@receiver(file_changed)
def _redraw_cards(**_: object) -> None:
    """So that `runserver` shows an edited `card.html`."""
    card.cache_clear()


@register.simple_tag
def row(codes: Iterable[Card | None]) -> str:
    """Small cards side by side."""
    cards = format_html_join("", "{}", ((card(code, True),) for code in codes))
    return format_html('<span class="card-row">{}</span>', cards) if cards else ""


register.filter("chips", number)
register.filter("signed", signed)
