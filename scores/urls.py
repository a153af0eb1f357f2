from django.urls import re_path

from scores import views

urlpatterns = [re_path(r"^score/*$", views.score, name="score")]
