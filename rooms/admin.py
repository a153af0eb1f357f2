"""Rooms in the admin: a list, and a way to close them."""

import contextlib
from datetime import datetime
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from blackjack import house_rules
from game.house_wording import full_title
from rooms import services
from rooms.models import KEPT, StoredRoom
from scores.admin.lookups import PlainLookups


@admin.register(StoredRoom)
class RoomAdmin(PlainLookups, admin.ModelAdmin):  # type: ignore[type-arg]
    """It never shows a room's document, which holds the hidden cards."""

    list_display = ("room", "game", "seats", "rounds_dealt", "last_played", "is_open")
    list_display_links = None
    sortable_by = ()
    fields = readonly_fields = list_display
    actions = ("close",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Saving one could write an old round back."""
        return obj is None and super().has_change_permission(request)

    def room(self, stored: StoredRoom) -> str:
        return format_html('<a href="{}">{}</a>', reverse("room", args=[stored.code]), stored.code)

    def game(self, stored: StoredRoom) -> str:
        return full_title(house_rules.game(stored.state["rules"]))

    def seats(self, stored: StoredRoom) -> str:
        return ", ".join(seat["name"] for seat in stored.state["seats"])

    def rounds_dealt(self, stored: StoredRoom) -> int:
        return int(stored.state["dealt"])

    def last_played(self, stored: StoredRoom) -> datetime:
        return stored.expires - KEPT

    @admin.display(boolean=True, description="open")
    def is_open(self, stored: StoredRoom) -> bool:
        return not stored.state["is_closed"]

    @admin.action(description="Close selected rooms", permissions=["change"])
    def close(self, request: HttpRequest, queryset: Any) -> None:
        for code in queryset.values_list("pk", flat=True):
            with contextlib.suppress(services.NoRoom):
                services.close(code)
        self.message_user(request, "The rooms are closed. Any hands in play stood, and were paid.")
