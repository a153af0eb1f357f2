"""The names that version 1.0 had here. New code uses `common.http`."""

from common.http import View, allow, is_fetch, is_loopback, number, problem, wants_json, wants_page

__all__ = [
    "View", "allow", "is_fetch", "is_loopback", "number", "problem", "wants_json", "wants_page",
]  # fmt: skip
