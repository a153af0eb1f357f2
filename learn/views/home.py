"""The Learn page, the map, and picking a table to learn for."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from blackjack.rules import CASINO, CUSTOM, Action
from coach.game_form import game_query
from coach.strategy import charts
from common.forms import first_error
from common.http import route, see
from common.limits import ACTIONS, ODDS, UNLIMITED
from game.house_form import RulesForm
from game.house_wording import PRESETS, Preset, phrases, title
from learn import forms, lessons, services
from learn.basic import drills
from learn.basic.exam import Exam
from learn.basic.knowledge import knowledge
from learn.models import rules_from
from learn.services import Visit
from learn.standing import SITTING, Standing
from learn.views.visits import visiting

# The test's own page lists them all.
_RESULTS_SHOWN = 3
_GAMES = (
    *PRESETS,
    Preset("Casino", "This site's table, as in the lessons. Dealer stands on soft 17.", CASINO),
)


@route(get=ODDS, heavy="GET")
@visiting
def home(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.take_in_mistakes(visit)
    learner, rules = visit.learner, visit.learner.rules
    context = {
        "learner": learner,
        "standing": Standing(learner, visit.day),
        "finished": lessons.named(request.GET.get("finished", "")),
        "sitting": SITTING,
        "lessons": [(lesson, learner.lessons.get(lesson.slug)) for lesson in lessons.course()],
        "lessons_done": sum(lesson.slug in learner.lessons for lesson in lessons.course()),
        "rules": rules,
        "game": game_query(rules),
        "game_name": title(rules),
        "play_url": _play_url(visit),
        "phrases": phrases(rules).values(),
        "kinds": {
            kind: name
            for kind, name in drills.KINDS.items()
            if kind != "surrender" or Action.SURRENDER in rules.actions
        },
        "test_name": learner.exam and title(rules_from(learner.exam["rules"])),
        "other_results": [
            (title(result.rules), result)
            for result in map(Exam.load, learner.results[:_RESULTS_SHOWN])
            if result.rules != rules
        ],
        "others": [game for game in _GAMES if game.rules != rules],
    }
    return render(request, "learn/home.html", context)


def _play_url(visit: Visit) -> str:
    """The learner's table, or the form that gives it their rules."""
    rules, session = visit.learner.rules, visit.session
    if rules.name == CUSTOM.name and session.seat(CUSTOM).rules != rules:
        return reverse("house-rules", query=visit.learner.table, fragment="rules")
    return reverse("table", args=[rules.name])


@route(get=ODDS, heavy="GET")
@visiting
def chart_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.take_in_mistakes(visit)
    rules = forms.rules_of(request, visit.learner)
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
        "game": game_query(rules),
        "game_name": title(rules),
    }
    return render(request, "learn/map.html", context)


@route(get=UNLIMITED, post=ACTIONS)
@visiting
def pick_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    form, rules = RulesForm.showing(visit.learner.rules), visit.learner.rules
    if request.method == "POST":
        form = RulesForm(request.POST)
        if form.is_valid():
            services.pick_table(visit, rules=form.cleaned_data["rules"])
            return see("learn")
    context = {
        "games": _GAMES,
        "picked": rules if visit.learner.table else None,
        "form": form,
        "error": first_error(form),
    }
    return render(request, "learn/table.html", context, status=400 if form.is_bound else 200)
