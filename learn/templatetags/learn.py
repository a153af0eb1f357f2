import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from blackjack.cards import DECK
from learn.basic.questions import Question
from scores.templatetags.cards import card

register = template.Library()
register.filter("objection", Question.objection)


@register.filter
def lesson_text(text: str) -> SafeString:
    """`**term**` is bold, and `[KH]` is a small card."""
    html = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(text))
    return mark_safe(re.sub(r"\[(\w[SDCH])\]", lambda code: card(code[1], True), html))


@register.filter
def verdict(code: str) -> str:
    return {"ready": "Ready for a real table", "nearly": "Nearly ready"}.get(code, "Not ready yet")


@register.inclusion_tag("learn/felt/tray.html")
def discard_tray(tray: list[int], marked: bool = False) -> dict[str, object]:
    """Its unit is a card's thickness. Beside it stands one deck, for scale."""
    cards, decks = tray
    deck = len(DECK)
    marks = range(deck, decks * deck, deck) if marked else ()
    return {"cards": cards, "size": decks * deck, "deck": deck, "marks": marks}
