"""The Learn page, and the map."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from blackjack import house_rules
from blackjack.rules import Action
from coach.advice.settings import settings_of
from coach.strategy import charts
from common.http import route
from common.limits import ODDS
from game.addresses import about_a_game, game_query
from game.house_wording import title
from learn import forms, lessons, services
from learn.basic import drills
from learn.basic.exam import Exam
from learn.basic.knowledge import knowledge
from learn.services import Visit
from learn.views.visits import visiting

# The test's own page lists them all.
_RESULTS_SHOWN = 3


@route(get=ODDS, heavy="GET")
@visiting
def home(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.take_in_mistakes(visit, standard=settings_of(request).standard)
    services.set_pace(visit)
    return page(request, visit)


def page(request: HttpRequest, visit: Visit, trip_error: str = "") -> HttpResponse:
    learner, rules = visit.learner, visit.session.game
    context = {
        "learner": learner,
        "standing": visit.standing,
        "open": "trip" if trip_error else request.GET.get("open"),
        "trip_error": trip_error,
        "finished": lessons.named(request.GET.get("finished", "")),
        "lessons": [(lesson, learner.lessons.get(lesson.slug)) for lesson in lessons.course()],
        "lessons_done": sum(lesson.slug in learner.lessons for lesson in lessons.course()),
        "rules": rules,
        "game": game_query(rules),
        "kinds": {
            kind: name
            for kind, name in drills.KINDS.items()
            if kind != "surrender" or Action.SURRENDER in rules.actions
        },
        "test_name": learner.exam and title(house_rules.game(learner.exam["rules"])),
        "other_results": [
            (title(result.rules), result)
            for result in map(Exam.load, learner.results[:_RESULTS_SHOWN])
            if result.rules != rules
        ],
    }
    return render(request, "learn/home.html", context, status=400 if trip_error else 200)


@route(get=ODDS, heavy="GET")
@about_a_game
@visiting
def chart_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.take_in_mistakes(visit, standard=settings_of(request).standard)
    rules = forms.rules_of(request)
    known, chart = knowledge(rules, visit.learner.schedule, visit.day), charts.layout(rules)
    sections = [
        (
            caption,
            [
                (label, [(cell, known.levels.get(cell.key)) for cell in cells])
                for label, cells in rows
                if any(cell.key in known.levels for cell in cells)
            ],
        )
        for caption, rows in chart["sections"]
    ]
    context = {
        "chart": chart,
        "sections": sections,
        "knowledge": known,
        "rules": rules,
        "game": game_query(rules),
    }
    return render(request, "learn/map.html", context)
