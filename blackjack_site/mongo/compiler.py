"""Django's SQL compilers, limited to what djongo translates correctly. The rest is refused."""

import re
from typing import Any

from django.core.exceptions import EmptyResultSet, FullResultSet
from django.db import models
from django.db.models.expressions import Col, OrderBy, RawSQL, Ref, Star, Value
from django.db.models.sql import compiler
from django.db.models.sql.datastructures import BaseTable, Join
from django.db.models.sql.where import WhereNode

from blackjack_site.mongo.filters import Filter, rows, translate, unsupported
from common.mongo import NestedField

_NUMBERS = (models.IntegerField, models.FloatField)
# How `prefetch_related` selects the key of a many-to-many relation.
_ONE_COLUMN = re.compile(r'\("\w+"\."\w+"\)')


class SQLCompiler(compiler.SQLCompiler):
    having: WhereNode | None = None
    _meta_ordering: Any

    def compile(self, node: Any) -> Any:
        match node:
            case WhereNode():
                if self.query.is_empty():
                    raise EmptyResultSet
                if node.contains_aggregate and node is not self.having:
                    raise unsupported("an aggregate in the filter of a write")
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
            case models.Count(source_expressions=[Value()]) if _is_plain_aggregate(node):
                return "COUNT(*)", []
            case RawSQL() if _ONE_COLUMN.fullmatch(f"({node.sql})"):
                return super().compile(node)
            case _ if isinstance(node, BaseTable | Col | Star | Value) or _is_plain_aggregate(node):
                return super().compile(node)
        raise unsupported(f"this use of {type(node).__name__}")

    def path(self, expression: Any) -> str:
        """Where djongo's pipeline holds a column or an aggregate."""
        expression = _resolved(expression)
        if isinstance(expression, Col) and expression.alias in self.query.alias_map:
            table = self.query.alias_map[expression.alias]
            column = str(expression.target.column)
            return f"{table.table_name}.{column}" if isinstance(table, Join) else column
        if _is_plain_aggregate(expression):
            for name, aggregate in self._aggregates().items():
                if aggregate == expression:
                    return name
        raise unsupported(f"this use of {type(expression).__name__}")

    def get_select(self, with_col_aliases: bool = False) -> Any:
        if self.query.combinator or self.query.extra_tables:
            raise unsupported(f"{self.query.combinator or 'extra'}()")
        select, *rest = super().get_select(with_col_aliases)
        columns = {self.path(column) for column, *_ in select if isinstance(column, Col)}
        for name, annotation in self.query.annotation_select.items():
            # djongo keeps columns, joined tables and aggregates in one document, by their names.
            taken = {
                *self.query.table_map,
                *(() if isinstance(annotation, Col) else columns),
                "_id",
            }
            if name in taken or not name.isidentifier():
                raise unsupported(f"the name {name!r} here")
            self.path(annotation)
        return select, *rest

    def get_extra_select(self, order_by: Any, select: Any) -> Any:
        """djongo can filter groups only by aggregates that it has selected."""
        ordered_by_default = self.query.group_by and self._meta_ordering
        return super().get_extra_select([] if ordered_by_default else order_by, select) + [
            (aggregate, self.compile(aggregate), name)
            for name, aggregate in self._aggregates().items()
            if name not in self.query.annotation_select
        ]

    def get_group_by(self, select: Any, order_by: Any) -> Any:
        """djongo keeps only the selected columns of a group, for the steps that follow."""
        if not (grouped := super().get_group_by(select, order_by)):
            return grouped
        # Django drops a model's default ordering from a grouped query.
        used = [] if self._meta_ordering else [key for key, _ in order_by]
        used += [self.having] if self.having else []
        needed = [self.compile(column) for part in used for column in part.get_group_by_cols()]
        if self.query.distinct:  # Whole groups differ anyway, and djongo can't do both.
            needed += grouped
            self.query = self.query.clone()
            self.query.distinct = False
        if not {sql for sql, _ in needed} <= {sql for _, (sql, _), _ in select}:
            raise unsupported("groups that depend on a column that isn't selected")
        return grouped

    def has_results(self) -> bool:
        """djongo can't select the constant that `exists()` asks for."""
        query: Any = self.query
        query.annotations.pop("a", None)
        query.selected = None
        if query.group_by and not query.select:
            query.select = tuple(map(_resolved, query.group_by))
        elif not (query.select or query.default_cols or query.annotation_select):
            query.add_fields(["pk"])
        return super().has_results()

    def _aggregates(self) -> dict[str, Any]:
        """By name: those that are selected, then those that are only filtered by."""
        found = dict(self.query.annotation_select)
        for lookup in self.query.where.leaves():
            if (side := _resolved(getattr(lookup, "lhs", None))) not in found.values():
                found[f"__hidden{len(found)}"] = side
        return {name: side for name, side in found.items() if _is_plain_aggregate(side)}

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
    counts_rows = isinstance(node, models.Count) and source in (Star(), Value(1))
    if node.distinct or node.filter or not (isinstance(source, Col) or counts_rows):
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
        return [sum(1 for _ in rows(self.query.inner_query, self.connection))] * len(wanted)


class SQLInsertCompiler(compiler.SQLInsertCompiler, SQLCompiler):
    pass


class SQLUpdateCompiler(compiler.SQLUpdateCompiler, SQLCompiler):
    def as_sql(self) -> Any:  # type: ignore[override]
        """A field converts a plain value to its own type. A `Value` would be stored as it is."""
        query: Any = self.query
        query.values = [
            (field, model, value.value if isinstance(value, Value) else value)
            for field, model, value in query.values
        ]
        return super().as_sql()


class SQLDeleteCompiler(compiler.SQLDeleteCompiler, SQLCompiler):
    pass
