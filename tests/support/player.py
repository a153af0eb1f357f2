from django.test import Client

from game.models import Session

JSON = {"Accept": "application/json"}
PASSWORD = "eights and aces"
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

    def account(self, page, **fields):
        """Send one of the account's forms. After a success, look at the table again."""
        fields = {"username": "Ada", "password": PASSWORD} | fields
        response = self.client.post(f"/account/{page}/", fields, headers=JSON)
        if response.status_code == 200:
            self.look()
        return response

    def sign_up(self, name="Ada"):
        assert self.account("signup", username=name).json() == {"username": name}
        return self

    def sign_in(self, name="Ada", **fields):
        assert self.account("login", username=name, **fields).json() == {"username": name}
        return self

    @property
    def name(self):
        return self.client.get("/account/", headers=JSON).json()["username"]

    @property
    def review(self):
        return self.client.get("/review/", headers=JSON).json()

    @property
    def key(self):
        return self.client.cookies["sessionid"].value

    @property
    def stored_seat(self):
        return Session.objects.get(key=self.key).seats[self.table]
