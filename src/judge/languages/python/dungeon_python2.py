"""Gives a Python 2 solution its own meaning on Python 3. The judge has already mended its syntax."""

from __future__ import annotations

import ast
import functools
import itertools
import operator
import queue
import sys
from collections.abc import Callable
from typing import Any

ORDERS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
LISTS = {"keys", "values", "items"}
RENAMED = {"has_key": "__contains__", "iterkeys": "keys", "itervalues": "values", "iteritems": "items"}


def divide(left: Any, right: Any) -> Any:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


def rank(value: Any) -> tuple[bool, Any]:
    """None is less than everything."""
    return (value is not None, 0 if value is None else value)


def ranked(choose: Callable[..., Any]) -> Callable[..., Any]:
    def chosen(*values: Any, **how: Any) -> Any:
        among = values if len(values) > 1 else list(values[0])
        try:
            return choose(among, **how)
        except TypeError:
            return choose(among, **{"key": rank, **how})

    return chosen


def ordered(order: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    return order(rank(left), rank(right)) if left is None or right is None else order(left, right)


def listed(lazy: Callable[..., Any]) -> Callable[..., list[Any]]:
    return lambda *arguments: list(lazy(*arguments))


def supply(names: dict[str, Any], source: str) -> None:
    """Adds the old built-in names to a module's."""
    vars(sys).update(maxint=sys.maxsize)
    vars(itertools).update(izip=zip, imap=map, ifilter=filter, izip_longest=itertools.zip_longest)
    sys.modules["Queue"] = queue
    names.update({lazy.__name__: listed(lazy) for lazy in (range, map, filter, zip)})
    names.update(xrange=range, long=int, unicode=str, basestring=str, maxint=sys.maxsize, izip=zip, imap=map)
    names.update(raw_input=input, input=lambda *prompt: ast.literal_eval(input(*prompt).strip()))
    names.update(cmp=lambda left, right: (left > right) - (left < right), Queue=queue)
    names.update(_divide=divide, _ordered=ordered, _operator=operator, _list=list, _key=functools.cmp_to_key)
    if "None" in source:
        names.update(min=ranked(min), max=ranked(max))


def call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class OldMeaning(ast.NodeTransformer):
    """Rewrites what is spelt the same in both and works differently."""

    def __init__(self, source: str) -> None:
        self.floors = not any("__future__" in line and "division" in line for line in source.splitlines())
        self.has_none = "None" in source

    def visit(self, node: ast.AST) -> ast.AST:
        return ast.copy_location(self.rewritten(self.generic_visit(node)), node)

    def rewritten(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div) and self.floors:
            return call("_divide", node.left, node.right)
        if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Div) and self.floors:
            value = type(node.target)(**{**dict(ast.iter_fields(node.target)), "ctx": ast.Load()})
            return ast.Assign([node.target], call("_divide", value, node.value))
        if isinstance(node, ast.Compare) and self.has_none and len(node.ops) == 1 and type(node.ops[0]) in ORDERS:
            order = ast.Attribute(ast.Name("_operator", ast.Load()), ORDERS[type(node.ops[0])], ast.Load())
            return call("_ordered", order, node.left, node.comparators[0])
        if isinstance(node, ast.keyword) and node.arg == "cmp":
            return ast.keyword("key", call("_key", node.value))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            if node.func.attr in LISTS and not node.args:
                return call("_list", node)
            node.func.attr = RENAMED.get(node.func.attr, node.func.attr)
        return node


def parse(source: str, file: str) -> ast.Module:
    # A tab reaches the next multiple of eight, so it may be mixed with spaces.
    tree = ast.parse(source.expandtabs(8), file)
    OldMeaning(source).generic_visit(tree)
    return ast.fix_missing_locations(tree)
