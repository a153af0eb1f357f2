"""The Learn page, the map, and picking a table to learn for."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from coach import charts
from coach.forms import game_query
from common.forms import first_error
from common.http import allow
from game.engine.rules import CASINO, Action
from game.house_form import RulesForm
from game.house_wording import PRESETS, Preset, phrases, title
from learn import drills, forms, lessons, services
from learn.knowledge import knowledge
from learn.path import SITTING, Standing
from learn.services import Visit
from learn.views.shared import see, visiting

_GAMES = (*PRESETS, Preset("Casino", "This site's table. Six decks, stands on soft 17.", CASINO))


@allow("GET")
@visiting
def home(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.take_in_mistakes(visit=visit)
    learner, rules = visit.learner, visit.learner.rules
    context = {
        "learner": learner,
        "standing": Standing(learner, visit.day),
        "sitting": SITTING,
        "lessons": [(lesson, learner.lessons.get(lesson.slug)) for lesson in lessons.course()],
        "rules": rules,
        "game": game_query(rules),
        "game_name": title(rules),
        "phrases": phrases(rules).values(),
        "kinds": {
            kind: name
            for kind, name in drills.KINDS.items()
            if kind != "surrender" or Action.SURRENDER in rules.actions
        },
        "others": [game for game in _GAMES if game.rules != rules],
    }
    return render(request, "learn/home.html", context)


@allow("GET")
@visiting
def chart_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.take_in_mistakes(visit=visit)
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


@allow("GET", "POST")
@visiting
def pick_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    form, rules = RulesForm.showing(visit.learner.rules), visit.learner.rules
    if request.method == "POST":
        form = RulesForm(request.POST)
        if form.is_valid():
            services.pick_table(visit=visit, rules=form.cleaned_data["rules"])
            return see("learn")
    context = {
        "games": _GAMES,
        "picked": rules if visit.learner.table else None,
        "form": form,
        "error": first_error(form) if form.is_bound else "",
    }
    return render(request, "learn/table.html", context, status=400 if form.is_bound else 200)
