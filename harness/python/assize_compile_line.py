"""Compiles a scenario's line. That is done before the program is copied, since each page that a copy touches costs it time."""

from __future__ import annotations

import ast
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

LINE_FILE = "<scenario>"
VALUE = "__value__"


class Line(NamedTuple):
    used: set[str]
    assigned: set[str]
    # What comes before its last value is worked out, that value, and the assignment of the name `VALUE`.
    before: CodeType | None
    value: CodeType | None = None
    after: CodeType | None = None


@cache
def compile_line(text: str) -> Line:
    tree = ast.parse(text.strip(), LINE_FILE)
    names = names_in(tree)
    used = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, (ast.Expr, ast.Assign, ast.AnnAssign)) or last.value is None:
        return Line(used, assigned, compiled(tree))
    before = compiled(ast.Module(tree.body[:-1], [])) if len(tree.body) > 1 else None
    value = compiled(ast.Expression(last.value))
    last.value = ast.copy_location(ast.Name(VALUE, ast.Load()), last)
    return Line(used, assigned, before, value, None if isinstance(last, ast.Expr) else compiled(ast.Module([last], [])))


def compiled(tree: ast.Module | ast.Expression) -> CodeType:
    mode = "exec" if isinstance(tree, ast.Module) else "eval"
    code: CodeType = compile(tree, LINE_FILE, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return code


def names_in(tree: ast.AST) -> list[ast.Name]:
    """Lines are mostly literals, on which `ast.walk` takes several times as long."""
    nodes: list[Any] = [tree]
    for node in nodes:
        if type(node) is list:
            nodes += node
        elif isinstance(node, ast.AST) and type(node) is not ast.Constant:
            nodes += [getattr(node, field, None) for field in node._fields]
    return [node for node in nodes if type(node) is ast.Name]
