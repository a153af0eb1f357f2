from django.contrib import admin
from django.urls import include, path, re_path

from blackjack_site import views
from common.http import route
from common.limits import LOGINS, UNLIMITED

urlpatterns = [
    path("", include("game.urls")),
    path("", include("coach.urls")),
    path("", include("learn.urls")),
    path("", include("rooms.urls")),
    path("", include("daily.urls")),
    path("", include("players.urls")),
    path("", include("scores.urls")),
    re_path(r"^healthz/*$", views.healthz, name="healthz"),
    path("admin/login/", route(get=UNLIMITED, post=LOGINS)(admin.site.login)),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
