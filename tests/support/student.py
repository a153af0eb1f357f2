import functools

from django.test import Client

from blackjack import house_rules
from blackjack.cards import points
from blackjack.odds.chart import basic_strategy
from blackjack.odds.decision import Decision
from blackjack.rules import TABLES
from game.sessions import session_of
from learn.models import Learner
from tests.support.player import JSON


def right_play(rules, player, dealer):
    """By the engine's chart, with nothing of the drill's."""
    return basic_strategy(rules).play(Decision.for_hand(rules, player, [dealer] if dealer else []))


def wrong_play(rules, player, dealer):
    return "stay" if right_play(rules, player, dealer) == "hit" else "hit"


class Student:
    """A browser that drills through the JSON API, and takes tests through the pages."""

    def __init__(self, client=None, **query):
        self.client, self.query = client or Client(), query
        self.rules = TABLES[query["table"]] if "table" in query else house_rules.from_fields(query)
        self.look()

    def look(self):
        response = self.client.get("/learn/drill/", self.query, headers=JSON)
        assert response.status_code == 200, response.content
        self.state = response.json()
        return self.state

    @property
    def cards(self):
        return self.state["question"]["player"], self.state["question"]["dealer"]

    @property
    def cell(self):
        player, dealer = self.cards
        decision = Decision.for_hand(self.rules, player, [dealer] if dealer else [])
        if "split" in decision.actions:
            return f"pair-{points(player[0])}-{decision.up}"
        return f"{'soft' if decision.soft else 'hard'}-{decision.total}-{decision.up}"

    def post(self, action, headers=JSON, **fields):
        fields = {"step": self.state["step"], "action": action} | fields
        return self.client.post("/learn/drill/", fields, query_params=self.query, headers=headers)

    def answer(self, right=True):
        response = self.post((right_play if right else wrong_play)(self.rules, *self.cards))
        assert response.status_code == 200, response.content
        self.state = response.json()
        return self.state

    def drill(self, count, right=True):
        """Gives the cell and the cards of each question."""
        asked = []
        for _ in range(count):
            asked.append((self.cell, *self.cards))
            self.answer(right)
        return asked

    def take_test(self, misses=0, hands=50):
        """Gives the questions that were missed."""
        assert self.client.post("/learn/test/start/").status_code == 303
        missed, get = [], functools.partial(self.client.get, "/learn/test/")
        for number in range(hands):
            page = get().context
            question = page["question"]
            missed += [question] * (number < misses)
            play = wrong_play if number < misses else right_play
            action = play(question.rules, question.player, question.dealer)
            sent = self.client.post("/learn/test/", {"step": page["step"], "action": action})
            assert sent.status_code == 303
        return missed

    @property
    def standing(self):
        return self.client.get("/learn/").context["standing"]

    @property
    def stored(self):
        return Learner.objects.read(session_of(self.client.get("/tables/").wsgi_request).player)
