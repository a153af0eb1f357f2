"""Play at the honest site with random interruptions, and record one browser's part."""

import html
import re

from django.conf import settings
from django.test import Client

from blackjack import house_rules
from tests.support.cards import random_rules
from tests.support.player import FETCH, PASSWORD, Player

# These leave the browser with a whole record.
HARMLESS = ("second tab", "reload", "lost answer", "late answer", "bad bet", "new rules")
OTHERS = ("lost request", "other device", "sign in", "sign out", "deck source", "no script")


def attribute(felt, name):
    return html.unescape(re.search(rf' data-{name}="([^"]*)"', felt)[1])


class Recording:
    """Its events: ["show", tab, felt], ["send", tab, move, fields], ["answer", tab, felt, ok]."""

    def __init__(self, table, rng, interruptions, steps):
        self.table, self.url, self.rng = table, f"/table/{table}/", rng
        self.client, self.name = Client(), f"player {rng.randrange(10**9)}"
        self.events, self.felts, self.tab, self.seeds = [], {}, 0, {}
        settings.DECK_SOURCE = "local"
        self.reload()
        for _ in range(steps):
            what = rng.choice(interruptions) if rng.random() < 0.3 else "move"
            getattr(self, what.replace(" ", "_"))()

    def move(self, **fields):
        self._answer(self.tab, self._send(**fields))

    def reload(self):
        self._show(self.tab, self.client.get(self.url, headers=FETCH).text)

    def second_tab(self):
        self.tab = 1 - self.tab
        if self.tab not in self.felts:
            self.reload()

    def lost_answer(self):
        """The player then refreshes the table, or presses again."""
        move = self.rng.choice(self._moves())
        self._send(move)
        if self.rng.random() < 0.5:
            self.reload()
        else:
            self._answer(self.tab, self._send(move))

    def lost_request(self):
        self._send(arrives=False)

    def late_answer(self):
        tab, response = self.tab, self._send()
        self.second_tab()
        self.reload()
        self._answer(tab, response)

    def bad_bet(self):
        if self.table in ("casino", "custom"):
            self.move(bet=self.rng.choice(["0", "501", "1.5", "", "ten"]))

    def new_rules(self):
        self.reload()
        felt = self.felts[self.tab]
        if self.table == "custom" and "deal" in self._moves():
            fields = house_rules.to_fields(random_rules(self.rng)) | {"decks": 1}
            self.events.append(["send", self.tab, "rules", {}])
            self.client.post(f"{self.url}rules/", fields | {"step": attribute(felt, "step")})
            self.reload()

    def other_device(self):
        device = Player(self.table, self.client)
        for _ in range(self.rng.choice([1, 1, 2, 9])):
            device.do(self.rng.choice(device.state["actions"]), bet=1)

    def no_script(self):
        device = Player(self.table, self.client)
        device.do(device.state["actions"][0], bet=1)
        self.reload()

    def sign_in(self):
        form = {"username": self.name, "password": PASSWORD}
        if self.client.post("/account/login/", form).status_code == 400:
            self.client.post("/account/signup/", form)

    def sign_out(self):
        self.client.post("/account/logout/")

    def deck_source(self):
        """As after a restart."""
        settings.DECK_SOURCE = self.rng.choice(["local", "api"])

    def _moves(self):
        felt = self.felts[self.tab]
        buttons = re.findall(r'formaction="/table/\w+/([\w-]+)/"([^>]*)>', felt)
        moves = [move for move, rest in buttons if "data-off" not in rest and move != "coach"]
        return moves + re.findall(r'id="next"[^>]* action="/table/\w+/(\w+)/"', felt) * 3

    def _send(self, move=None, *, arrives=True, bet=None):
        felt, move = self.felts[self.tab], move or self.rng.choice(self._moves())
        fields = {name: attribute(felt, name) for name in ("step", "round")}
        if move == "deal" and self.table in ("casino", "custom"):
            usual = min(int(float(attribute(felt, "chips"))), 5 + 490 * (int(fields["step"]) > 20))
            fields["bet"] = str(usual) if bet is None else bet
        if move == "deal" and (promised := attribute(felt, "next")):
            seed = self.seeds.setdefault(promised, f"é{self.rng.random()}")
            fields |= {"commitment": promised, "player_seed": seed}
        self.events.append(["send", self.tab, move, fields])
        return self.client.post(f"{self.url}{move}/", fields, headers=FETCH) if arrives else None

    def _answer(self, tab, response):
        self.events.append(["answer", tab, response.text, response.status_code == 200])
        self.felts[tab] = response.text

    def _show(self, tab, felt):
        self.events.append(["show", tab, felt])
        self.felts[tab] = felt
