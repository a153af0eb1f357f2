from django.urls import path, re_path

from coach.views import calculator, planner, replay, review, settings, strategy, table

urlpatterns = [
    path("table/<rules:rules>/hint/", table.hint),
    path("table/<rules:rules>/coach/", settings.settings),
    path("table/<rules:rules>/count/", table.count),
    re_path(r"^table/[^/]+/(?:hint|count)/$", table.no_such_table),
    path("odds/", calculator.odds, name="odds"),
    path("strategy/", strategy.strategy, name="strategy"),
    path("strategy/indices/", strategy.strategy, {"with_indices": True}, name="indices"),
    path("strategy/counting/", planner.planner, name="planner"),
    path("coach/", settings.settings, name="settings"),
    path("coach/counting/", settings.settings, {"counting": True}, name="counting"),
    path("review/", review.review, name="review"),
    path("review/rounds.csv", review.download, name="review-download"),
    path("review/spreadsheet.csv", review.download, {"spreadsheet": True}, name="review-sheet"),
    path("review/<str:round_id>/", review.one_round, name="review-round"),
    path("review/<str:round_id>/share/", replay.share, name="share"),
    path("replay/<slug:secret>/", replay.replay, name="replay"),
    path("review/<str:round_id>/try/<int:at>/", review.practice, name="practice"),
    path("review/<str:round_id>/try/<int:at>/next/", review.next_mistake, name="next-mistake"),
]
