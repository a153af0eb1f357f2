from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django import template

from blackjack import house_rules
from blackjack.rules import Action, Rules
from game import addresses, house_wording
from game.wording import ACTIONS

register = template.Library()

# Each takes a set of rules.
register.filter("game_name", house_wording.title)
register.filter("full_game_name", house_wording.full_title)
register.filter("rule_lines", house_wording.rule_lines)
register.filter("rule_fields", house_rules.to_fields)
register.filter("table_url", addresses.table_url)


@register.filter
def action_name(action: Action) -> str:
    return ACTIONS[action].name


@register.filter
def game_query(rules: Rules) -> str:
    return query(addresses.game_query(rules))


@register.filter
def query(fields: Mapping[str, Any]) -> str:
    return urlencode(fields, safe=":")
