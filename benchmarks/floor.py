"""Settings and URLs for the floor: one pymongo read and one write, with no middleware."""

import functools

from django.http import HttpRequest, JsonResponse
from django.urls import path
from pymongo.collection import Collection

from blackjack_site.settings import *  # noqa: F403
from common.mongo import Document, collection

MIDDLEWARE = []
ROOT_URLCONF = __name__
SILENCED_SYSTEM_CHECKS = ["admin.E408", "admin.E409", "admin.E410"]


@functools.cache
def _steps() -> Collection[Document]:
    """On the site's own client, and so with its write concern."""
    return collection("floor")


def step(request: HttpRequest, player: int = -1) -> JsonResponse:
    count = (_steps().find_one({"_id": player}) or {"step": 0})["step"] + 1
    _steps().update_one({"_id": player}, {"$set": {"step": count}}, upsert=True)
    response = JsonResponse({"step": count})
    response["Content-Length"] = len(response.content)
    return response


urlpatterns = [path("<int:player>/", step), path("healthz", step)]
