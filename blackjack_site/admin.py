"""The admin's name, and its users and groups as djongo can serve them."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest

from players import users
from scores.admin.lookups import PlainLookups

admin.site.site_header = admin.site.site_title = "Blackjack admin"
admin.site.enable_nav_sidebar = False  # The list of rounds needs the width.
admin.site.unregister([Group, User])


class GroupFilter(admin.SimpleListFilter):
    """Django's own filter removes duplicates with a correlated subquery, which is refused."""

    title = "group"
    parameter_name = "groups__id__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(group.pk), group.name) for group in Group.objects.order_by("name")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        if self.value() is None:
            return queryset
        return queryset.filter(
            groups__in=[int(pk) for pk, _ in self.lookup_choices if pk == self.value()]
        )


@admin.register(User)
class UserAdmin(PlainLookups, auth_admin.UserAdmin):  # type: ignore[type-arg]
    list_filter = ("is_staff", "is_superuser", "is_active", GroupFilter)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        """Players have pages of their own, where none can be made staff."""
        return users.not_players(super().get_queryset(request))


@admin.register(Group)
class GroupAdmin(PlainLookups, auth_admin.GroupAdmin):
    pass
