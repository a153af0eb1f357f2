from django import template

from game.engine.rules import Action
from game.wording import ACTIONS

register = template.Library()


@register.filter
def action_name(action: Action) -> str:
    return ACTIONS[action].name


@register.filter
def action_button(action: Action) -> str:
    return ACTIONS[action].button
