"""Keep an admin's lists to the queries that djongo can translate."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.db import DataError
from django.http import HttpRequest


class PlainLookups(admin.ModelAdmin):  # type: ignore[type-arg]
    # Facet counts need conditional aggregates.
    show_facets = admin.ShowFacets.NEVER

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        try:
            return super().get_changelist_instance(request)
        except (DataError, OverflowError):  # A search of thousands of characters, or the year 0.
            raise BadRequest("MongoDB can't look for a value in the address.") from None

    def response_action(self, request: HttpRequest, queryset: Any, *args: Any, **kw: Any) -> Any:
        try:
            queryset.filter(pk__in=request.POST.getlist("_selected_action"))
        except ValueError:
            raise BadRequest("A selected id is malformed.") from None
        return super().response_action(request, queryset, *args, **kw)

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Only what the filters' own links ask for. Django would run any lookup in the address."""
        field, _, kind = lookup.partition("__")
        filters = [item[0] if isinstance(item, tuple) else item for item in self.list_filter]
        return (field in filters and kind in ("", "exact", "gte", "lt")) or any(
            lookup == getattr(custom, "parameter_name", None) for custom in filters
        )
