"""Parse SQL with today's sqlparse, into the shapes that djongo was written for."""

import functools
from collections.abc import Iterator
from typing import Any

from sqlparse import lexer, sql, tokens
from sqlparse.engine import StatementSplitter, grouping


@functools.lru_cache(maxsize=256)
def parse(text: str) -> tuple[Any, ...]:
    """Values are passed as parameters, so there are few texts, and each is parsed once."""
    statements = tuple(StatementSplitter().process(_old_tokens(text)))
    for statement in statements:
        grouping.group(statement)
        statement.tokens = [part for token in statement.tokens for part in _ungroup(token)]
    return statements


def _old_tokens(text: str) -> Iterator[tuple[Any, str]]:
    for kind, value in lexer.tokenize(text):
        if value in ("ORDER BY", "GROUP BY"):
            yield tokens.Keyword, value.split()[0]
            yield tokens.Whitespace, " "
            yield tokens.Keyword, "BY"
        elif value.upper() in ("LIKE", "ILIKE"):
            yield tokens.Keyword, value
        else:
            yield kind, value


def _ungroup(token: Any) -> list[Any]:
    """Open a VALUES group, and end a WHERE group where the next clause begins."""
    if isinstance(token, sql.Values):
        return list(token.tokens)
    if isinstance(token, sql.Where):
        for index, part in enumerate(token.tokens):
            if part.match(tokens.Keyword, ("ORDER", "GROUP", "OFFSET")):
                token.tokens, rest = token.tokens[:index], token.tokens[index:]
                return [token, *rest]
    return [token]
