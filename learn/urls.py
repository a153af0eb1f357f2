from django.urls import path

from game import picker
from learn.views import counting, drill, exam, home, lesson, offline, routine

urlpatterns = [
    path("learn/", home.home, name="learn"),
    path("learn/map/", home.chart_map, name="map"),
    path("learn/table/", picker.tables, {"for_learning": True}, name="pick-table"),
    path("learn/lessons/skip/", lesson.skip, name="skip-lessons"),
    path("learn/lesson/<slug:slug>/", lesson.lesson, name="lesson"),
    path("learn/drill/", drill.drill, name="drill"),
    path("learn/summary/", routine.summary, name="summary"),
    path("learn/trip/", routine.trip, name="trip"),
    path("learn/reminder.ics", routine.reminder, name="reminder"),
    path("learn/card/", routine.card, name="pocket-card"),
    path("learn/test/", exam.exam, name="test"),
    path("learn/test/start/", exam.start, name="test-start"),
    path("learn/test/abandon/", exam.abandon, name="test-abandon"),
    path("learn/count/countdown/", counting.countdown, name="countdown"),
    path("learn/count/<slug:slug>/", counting.drill, name="count-drill"),
    path("offline/", offline.page, name="offline"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.worker, name="service-worker"),
]
