"""The admin's name, and its users and groups as MongoDB can serve them."""

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, User

admin.site.site_header = admin.site.site_title = "Blackjack admin"
admin.site.unregister([Group, User])


# Facet counts need conditional aggregates, which djongo can't translate.
@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    show_facets = admin.ShowFacets.NEVER


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    show_facets = admin.ShowFacets.NEVER
