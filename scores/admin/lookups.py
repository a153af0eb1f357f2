"""Keep an admin's lists to the queries that djongo can translate."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class PlainLookups(admin.ModelAdmin):  # type: ignore[type-arg]
    # Facet counts need conditional aggregates.
    show_facets = admin.ShowFacets.NEVER

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Only what the filters' own links ask for. Django would run any lookup in the address."""
        field, _, kind = lookup.partition("__")
        return (field in self.list_filter and kind in ("", "exact", "gte", "lt")) or any(
            lookup == getattr(custom, "parameter_name", None) for custom in self.list_filter
        )
