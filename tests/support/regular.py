from dataclasses import replace

from django.test import Client

from blackjack.odds.chart import basic_strategy
from blackjack.odds.decision import Decision
from blackjack.rules import CASINO
from tests.support.player import JSON


def by_chart(state):
    """From the public state alone."""
    if len(state["actions"]) == 1 or state["phase"] == "insurance":
        return state["actions"][-1]
    hand = state["hands"][state["active"]]["cards"]
    decision = Decision.for_hand(CASINO, hand, state["dealer"]["cards"][:1])
    allowed = tuple(action for action in decision.actions if action in state["actions"])
    return basic_strategy(CASINO).play(replace(decision, actions=allowed))


class Regular:
    """A browser that plays the daily hands through the JSON API."""

    def __init__(self, client=None, zone="UTC", date=None):
        self.client = client or Client()
        self.fly_to(zone)
        self.look(date)

    def fly_to(self, zone):
        self.client.cookies["zone"] = zone

    def look(self, date=None):
        self.state = self.client.get(f"/daily/{date}/" if date else "/daily/", headers=JSON).json()
        self.url = f"/daily/{self.state['date']}/"
        return self.state

    def post(self, action, headers=JSON, **fields):
        fields = {"step": self.state["step"]} | fields
        return self.client.post(f"{self.url}{action}/", fields, headers=headers)

    def do(self, *actions):
        for action in actions:
            response = self.post(action)
            assert response.status_code == 200, response.content
            self.state = response.json()
        return self.state

    def play_hand(self, right=True):
        """A wrong one has one mistake, its first play. Gives the cards dealt."""
        dealt = self.do("deal")
        if "decline" in dealt["actions"]:
            self.do("decline")
        if not right:
            self.do("hit" if by_chart(self.state) == "stay" else "stay")
        while self.state["phase"] != "over":
            self.do(by_chart(self.state))
        return dealt["hands"][0]["cards"], dealt["dealer"]["cards"][0]

    def finish(self, wrong=()):
        return [self.play_hand(n not in wrong) for n in range(self.state["played"], 10)]

    @property
    def page(self):
        return self.client.get(self.url)

    @property
    def standing(self):
        return self.client.get("/learn/").context["standing"]
