from django.urls import path

from learn.views import counting, drill, exam, home, lesson, offline

urlpatterns = [
    path("learn/", home.home, name="learn"),
    path("learn/map/", home.chart_map, name="map"),
    path("learn/table/", home.pick_table, name="pick-table"),
    path("learn/lessons/skip/", lesson.skip, name="skip-lessons"),
    path("learn/lesson/<slug:slug>/", lesson.lesson, name="lesson"),
    path("learn/drill/", drill.drill, name="drill"),
    path("learn/test/", exam.exam, name="test"),
    path("learn/test/start/", exam.start, name="test-start"),
    path("learn/test/abandon/", exam.abandon, name="test-abandon"),
    path("learn/count/countdown/", counting.countdown, name="countdown"),
    path("learn/count/<slug:slug>/", counting.drill, name="count-drill"),
    path("offline/", offline.page, name="offline"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.worker, name="service-worker"),
]
