"""The game's templates, like its code, use nothing of the apps above it."""

from django.urls import include, path

from game import pages
from tests.support.player import FETCH

urlpatterns = [path("", include("game.urls"))]


def test_every_page_of_the_game_works_without_the_coach_or_accounts(casino, settings, monkeypatch):
    settings.INSTALLED_APPS = [
        app for app in settings.INSTALLED_APPS if app not in ("learn", "coach", "players")
    ]
    settings.GAME_SESSION_STORE = "game.sessions.SessionStore"
    casino.client.handler.load_middleware()
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [settings.BASE_DIR / "templates"]}]
    settings.ROOT_URLCONF = __name__
    monkeypatch.setattr(pages, "CONTEXT_PROVIDERS", [])
    shown = [casino.client.get(casino.url), casino.post("deal", FETCH)]
    casino.look()
    round_id = casino.finish()["round"]
    shown += [casino.client.get(url) for url in (f"/check/{round_id}/", "/tables/", "/nothing/")]
    shown.append(casino.client.get(casino.url, headers=FETCH))
    assert [page.status_code for page in shown] == [200, 200, 200, 200, 404, 200]
    assert "Deal again" in shown[-1].text
    assert not any(
        word in page.text for page in shown for word in ("Hint", "Review", "Odds", "Learn")
    )
