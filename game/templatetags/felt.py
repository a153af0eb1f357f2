"""Released tags. New templates use `{% include %}`."""

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game.state import ShownHand

register = template.Library()


@register.simple_tag
def part(name: str, **context: object) -> SafeString:
    return render_to_string(f"table/{name}.html", context)


@register.simple_tag
def hand(shown: ShownHand, who: str, betting: bool = False) -> SafeString:
    return part("hand", shown=shown, who=who, betting=betting)
