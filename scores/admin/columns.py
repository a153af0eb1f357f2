"""How the admin shows each part of a round."""

from typing import Any

from django.contrib import admin
from django.template.loader import render_to_string

from common.numbers import number, signed
from scores.models import Round
from scores.templatetags.cards import row


class Columns:
    def winning_hand(self, round_: Round) -> str | None:
        if not round_.hand and not round_.hands and round_.cards:
            return _hands([{"cards": round_.cards, "total": "(tied)"}])
        return row(round_.hand) or None

    def tied_hand(self, round_: Round) -> str:
        return row(round_.cards)

    @admin.display(description="Dealer's hand")
    def dealers_hand(self, round_: Round) -> str | None:
        return _hands([round_.dealer]) if round_.dealer else None

    @admin.display(description="Player's hands")
    def players_hands(self, round_: Round) -> str | None:
        return _hands(round_.hands, nets=len(round_.hands) > 1) if round_.hands else None

    def actions_taken(self, round_: Round) -> str:
        return ", ".join(round_.actions) or "none"

    def bets(self, round_: Round) -> str | None:
        bets = (str(number(hand["bet"])) for hand in round_.hands)
        return " + ".join(bets) if round_.stake else None

    def insurance(self, round_: Round) -> str:
        return str(number(round_.stake["insurance"]))

    @admin.display(description="Net")
    def chips_net(self, round_: Round) -> str | None:
        return signed(round_.net or 0) if round_.stake else None

    def house_rules(self, round_: Round) -> str | None:
        return round_.rules_text or "The table's own"

    def commitment(self, round_: Round) -> str:
        return str(round_.shuffle["commitment"])

    def player_seed(self, round_: Round) -> str:
        return str(round_.shuffle["player_seed"])

    def server_seed(self, round_: Round) -> str:
        return round_.shuffle["server_seed"] or "Secret until the shoe retires"


def _hands(hands: list[dict[str, Any]], *, nets: bool = False) -> str:
    return render_to_string("admin/scores/round/hands.html", {"hands": hands, "nets": nets})
