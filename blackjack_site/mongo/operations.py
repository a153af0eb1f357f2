"""How Django writes its SQL, so that djongo can read it."""

from collections.abc import Sized
from typing import Any

from djongo import operations


class Operations(operations.DatabaseOperations):  # type: ignore[misc]
    compiler_module = "blackjack_site.mongo.compiler"

    def conditional_expression_supported_in_where_clause(self, expression: Any) -> bool:
        """A condition is always a lookup, which `filters` can translate."""
        return False

    def prep_for_like_query(self, term: object) -> str:
        """The term as a regular expression. `re.escape` leaves a NUL, which MongoDB refuses."""
        return "".join(char if char.isalnum() else rf"\x{{{ord(char):x}}}" for char in str(term))

    prep_for_iexact_query = prep_for_like_query

    def bulk_batch_size(self, fields: Sized, objs: Sized) -> int:
        """sqlparse refuses a statement of more than 10,000 tokens."""
        return max(1, 500 // max(1, len(fields)))
