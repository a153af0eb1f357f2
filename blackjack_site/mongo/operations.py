"""How Django writes its SQL, so that djongo can read it."""

from collections.abc import Sized
from typing import Any

from djongo import operations


class Operations(operations.DatabaseOperations):  # type: ignore[misc]
    def conditional_expression_supported_in_where_clause(self, expression: Any) -> bool:
        """Write `flag = true`: djongo can't read a bare `WHERE flag`."""
        return False

    def prep_for_like_query(self, term: object) -> str:
        """Spell out all but letters and digits.

        djongo uses the term as a regular expression, turns `%` into `.*`, and reads a term that
        looks like a JSON object as a field and a pattern.
        """
        return "".join(char if char.isalnum() else rf"\x{{{ord(char):x}}}" for char in str(term))

    prep_for_iexact_query = prep_for_like_query

    def bulk_batch_size(self, fields: Sized, objs: Sized) -> int:
        """sqlparse refuses a statement of more than 10,000 tokens."""
        return max(1, 500 // max(1, len(fields)))
