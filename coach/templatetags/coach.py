from django import template

from coach.advice import Advice, advise

register = template.Library()


@register.simple_tag(takes_context=True)
def advice(context: template.Context) -> Advice | None:
    """The coach's view of the player's last decision. With the coach off, nothing is worked out."""
    if not context["coach"]:
        return None
    last = context["last_decision"]()
    return advise(*last) if last else None
