from django.test import Client

from game.models import Session

JSON = {"Accept": "application/json"}
FETCH = {"Accept": "text/html", "X-Requested-With": "fetch"}


class Player:
    """A browser at one table, that plays through the JSON API."""

    def __init__(self, table, client=None):
        self.client = client or Client()
        self.table, self.url = table, f"/table/{table}/"
        self.look()

    def look(self):
        self.state = self.client.get(self.url, headers=JSON).json()
        return self.state

    def post(self, action, headers=JSON, **fields):
        fields = {"step": self.state["step"], "bet": 10} | fields
        return self.client.post(f"{self.url}{action}/", fields, headers=headers)

    def do(self, *actions, **fields):
        for action in actions:
            response = self.post(action, **fields)
            assert response.status_code == 200, response.content
            self.state = response.json()
        return self.state

    def finish(self):
        while self.state["phase"] != "over":
            self.do("decline" if self.state["phase"] == "insurance" else "stay")
        return self.state

    def play_round(self, **fields):
        self.do("deal", **fields)
        return self.finish()

    def other_tab(self, table=None):
        client = Client()
        client.cookies.load({name: kept.value for name, kept in self.client.cookies.items()})
        return Player(table or self.table, client)

    @property
    def key(self):
        return self.client.cookies["sessionid"].value

    @property
    def stored_seat(self):
        return Session.objects.get(key=self.key).seats[self.table]
