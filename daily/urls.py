from django.urls import path, register_converter

from daily import views
from daily.dates import DateConverter

register_converter(DateConverter, "date")

urlpatterns = [
    path("daily/", views.today, name="daily"),
    path("daily/<date:date>/", views.page, name="daily-date"),
    path("daily/<date:date>/<move:move>/", views.action),
]
