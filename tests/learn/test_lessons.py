import pytest

from learn.lessons import course
from learn.models import Learner
from learn.templatetags.learn import lesson_text
from scores.models import Round
from tests.support.player import FETCH

pytestmark = pytest.mark.django_db
FIRST = "/learn/lesson/cards/"


@pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.slug)
def test_only_the_right_choice_moves_a_step_on(client, lesson):
    url = f"/learn/lesson/{lesson.slug}/"
    for at, step in enumerate(lesson.steps):
        for done, answer in enumerate(step.answers):
            place = {"at": at, "done": done}
            for button in client.get(url, place).context["buttons"]:
                page = client.get(url, place | {"action": button.value}, headers=FETCH)
                assert page.context["answered"] == done + (button.value == answer)
                assert ("Try again" in page.text) == (button.value != answer)
        end = client.get(url, {"at": at, "done": len(step.answers)}).text
        assert ("Finish the lesson" in end) == (step is lesson.steps[-1])
    assert not Learner.objects.exists()
    assert not Round.objects.exists()


def test_finishing_leads_to_the_next_lesson_and_twice_is_once(client):
    for _ in range(2):
        page = client.post(FIRST, follow=True)
        assert page.context["standing"].lesson.slug == "dealer"
    assert Learner.objects.get().lessons == {"cards": "done"}
    assert page.context["standing"].streak == 1


@pytest.mark.parametrize("place", ["at=99&done=99", "at=-1", "at=x&done=²", "action=double&at=3"])
def test_a_mistyped_address_still_shows_a_step(client, place):
    assert "Step " in client.get(f"{FIRST}?{place}").text


def test_an_unknown_lesson(client):
    assert client.get("/learn/lesson/nothing/").status_code == 404
    assert client.post("/learn/lesson/nothing/").status_code == 404


def test_a_lessons_text_stays_text_but_for_terms_and_cards():
    html = lesson_text("<i> **bust** [KH]")
    assert html.startswith("&lt;i&gt; <b>bust</b> <svg")
    assert 'aria-label="King of hearts"' in html
