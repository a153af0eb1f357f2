"""Django's SQL compilers, limited to what djongo translates correctly. The rest is refused."""

import re
from typing import Any

from django.core.exceptions import EmptyResultSet, FullResultSet
from django.db import models
from django.db.models.expressions import Col, OrderBy, RawSQL, Ref, Star, Value
from django.db.models.sql import compiler
from django.db.models.sql.datastructures import BaseTable, Join
from django.db.models.sql.where import WhereNode

from blackjack_site.mongo.filters import Filter, translate, unsupported
from common.mongo import NestedField

_NUMBERS = (models.IntegerField, models.FloatField)
# How `prefetch_related` selects the key of a many-to-many relation.
_ONE_COLUMN = re.compile(r'\("\w+"\."\w+"\)')


class SQLCompiler(compiler.SQLCompiler):
    having: WhereNode | None
    _meta_ordering: Any

    def compile(self, node: Any) -> Any:
        match node:
            case WhereNode():
                if self.query.is_empty():
                    raise EmptyResultSet
                if not (document := translate(node, self)):
                    raise FullResultSet
                return "%s", [Filter(document)]
            case Ref():  # Django writes `ORDER BY 1`, and djongo needs a name.
                return self.compile(_resolved(node))
            case OrderBy(nulls_first=None, nulls_last=None):
                return (
                    f"{self._sort_key(node.expression)} {'DESC' if node.descending else 'ASC'}",
                    [],
                )
            case Join(filtered_relation=None) if self._joined_once(node):
                return super().compile(node)  # type: ignore[arg-type]
            case RawSQL() if _ONE_COLUMN.fullmatch(f"({node.sql})"):
                return super().compile(node)
            case _ if isinstance(node, BaseTable | Col | Star | Value) or _is_plain_aggregate(node):
                return super().compile(node)
        raise unsupported(f"this use of {type(node).__name__}")

    def path(self, expression: Any) -> str:
        """Where djongo's pipeline holds a column, or an aggregate that is selected."""
        expression = _resolved(expression)
        if isinstance(expression, Col) and expression.alias in self.query.alias_map:
            table = self.query.alias_map[expression.alias]
            column = str(expression.target.column)
            return f"{table.table_name}.{column}" if isinstance(table, Join) else column
        for name, selected in self.query.annotation_select.items():
            if selected == expression and _is_plain_aggregate(selected):
                return name
        raise unsupported(f"this use of {type(expression).__name__}")

    def get_select(self, with_col_aliases: bool = False) -> Any:
        if self.query.combinator or self.query.extra_tables:
            raise unsupported(f"{self.query.combinator or 'extra'}()")
        for selected in self.query.annotation_select.values():
            if not (isinstance(selected, Col) or _is_plain_aggregate(selected)):
                raise unsupported(f"this use of {type(selected).__name__}")
        return super().get_select(with_col_aliases)

    def get_group_by(self, select: Any, order_by: Any) -> Any:
        """djongo keeps only the selected columns of a group, to filter and to sort by."""
        if grouped := super().get_group_by(select, order_by):
            # Django drops a model's default ordering from a grouped query.
            used = [] if self._meta_ordering else [key for key, _ in order_by]
            used += [self.having] if self.having else []
            selected = {sql for _, (sql, _), _ in select}
            for column in (column for part in used for column in part.get_group_by_cols()):
                if self.compile(column)[0] not in selected:
                    raise unsupported("sorting or filtering groups by a column not selected")
        return grouped

    def has_results(self) -> bool:
        """djongo can't select the constant that `exists()` asks for."""
        del self.query.annotations["a"]
        if not self.query.select and not self.query.default_cols:
            self.query.add_fields(["pk"])
        return super().has_results()

    def _sort_key(self, expression: Any) -> str:
        expression = _resolved(expression)
        name = self.path(expression)
        if isinstance(expression.output_field, NestedField):
            raise unsupported("sorting by a list or dict")
        return str(self.compile(expression)[0]) if isinstance(expression, Col) else f'"{name}"'

    def _joined_once(self, join: Join) -> bool:
        """djongo stores a joined row under its table's name, whatever its alias."""
        aliases = self.query.table_map[join.table_name]
        return sum(bool(self.query.alias_refcount[alias]) for alias in aliases) == 1


def _resolved(node: Any) -> Any:
    """The expression that a name or a position refers to."""
    return _resolved(node.get_source_expressions()[0]) if isinstance(node, Ref) else node


def _is_plain_aggregate(node: Any) -> bool:
    if type(node) not in (models.Count, models.Min, models.Max, models.Sum, models.Avg):
        return False
    source = node.source_expressions[0]
    if node.distinct or node.filter or not isinstance(source, Col | Star):
        return False
    if isinstance(node, models.Sum | models.Avg):
        return isinstance(source.output_field, _NUMBERS)
    return isinstance(node, models.Count) or not isinstance(source.output_field, NestedField)


class SQLAggregateCompiler(compiler.SQLAggregateCompiler, SQLCompiler):
    def execute_sql(self, *args: Any, **kwargs: Any) -> Any:
        """An aggregate of a slice, of distinct rows or of groups. Only counting them is done."""
        wanted = list(self.query.annotation_select.values())
        if not all(
            _is_plain_aggregate(a) and isinstance(a.source_expressions[0], Star) for a in wanted
        ):
            raise unsupported("aggregating a slice, distinct rows or groups")
        inner: Any = self.query.inner_query.get_compiler(self.using)
        return [sum(map(len, inner.execute_sql(chunked_fetch=True)))] * len(wanted)


class SQLInsertCompiler(compiler.SQLInsertCompiler, SQLCompiler):
    pass


class SQLUpdateCompiler(compiler.SQLUpdateCompiler, SQLCompiler):
    pass


class SQLDeleteCompiler(compiler.SQLDeleteCompiler, SQLCompiler):
    pass
