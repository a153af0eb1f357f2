from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django import template

from blackjack.rules import Action
from game.wording import ACTIONS

register = template.Library()


@register.filter
def action_name(action: Action) -> str:
    return ACTIONS[action].name


@register.filter
def query(fields: Mapping[str, Any]) -> str:
    return urlencode(fields, safe=":")
