"""A full table for one player, to practise a plan from the planner."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from coach.advice.standard import Standard
from coach.game_form import CountedGameForm
from coach.strategy.plan_form import PlanForm
from coach.strategy.planner import Answer
from coach.strategy.ramps import ramp_settings
from common.forms import valid
from common.http import go_to, problem, route, wants_json
from common.limits import NEW_ROOMS
from game.services import pick_game
from game.sessions import session_of
from players import preferences
from rooms import services
from rooms.room import Room
from rooms.views.answers import after_change


@route(post=NEW_ROOMS, heavy="POST")
def practise(request: HttpRequest) -> HttpResponse:
    """The plan's game, ramp and standard become the player's."""
    try:
        rules = valid(CountedGameForm(request.POST))["rules"]
        asked = valid(PlanForm(request.POST))
        chosen = ramp_settings(Answer.of(rules, asked).plan.ramp.for_a_table())
    except ValidationError as error:
        if wants_json(request):
            return problem(request, 400, error.messages[0])
        typed = {name: text for name, text in request.POST.items() if name != "csrfmiddlewaretoken"}
        return go_to(reverse("planner", query=typed))
    session = session_of(request)
    session.keep()
    pick_game(session=session, rules=rules)
    room = services.create(player=session.open(), name="Counter", rules=rules, seconds=0, rounds=0)
    answer = after_change(request, services.change(room.code, Room.fill_with_bots), 201)
    standard = Standard.BASIC if asked["indices"] == 0 else Standard.HILO
    return preferences.choose(request, answer, chosen | {"standard": standard.value})
