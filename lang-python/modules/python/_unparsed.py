"""The text through which a syntax tree is compiled. `lower/unparsed.rs` reads its lines and its odd names."""

import ast
from _ast_unparse import Unparser, _Precedence  # type: ignore[import-not-found]
from keyword import iskeyword
from typing import Any

_ESCAPE = "\u1405"
_NAME_FIELDS = {ast.Name: "id", ast.Attribute: "attr", ast.arg: "arg", ast.alias: "asname"}
_NAME_FIELDS |= {ast.FunctionDef: "name", ast.AsyncFunctionDef: "name"}


def _escape(name: str) -> str:
    is_plain = name.isidentifier() and not iskeyword(name) and not name.startswith(_ESCAPE)
    return name if is_plain else _ESCAPE + name.encode().hex()


def _escaped(node: Any) -> Any:
    field = _NAME_FIELDS.get(type(node))
    if field and (name := getattr(node, field)) and (escaped := _escape(name)) != name:
        return node.__replace__(**{field: escaped})
    return node


class _Writer(Unparser):
    def __init__(self) -> None:
        super().__init__()
        self._parts: list[str] = self._source
        self._line = 1
        # The line that starts at each index of the parts.
        self._lines: dict[int, int] = {}

    def _mark(self, line: int) -> None:
        self._line = line
        self._lines[len(self._parts)] = line

    def traverse(self, node: Any) -> None:
        if isinstance(node, list):
            for item in node:
                self.traverse(item)
            return
        outer, first = self._line, (getattr(node, "decorator_list", None) or [node])[0]
        self._mark(getattr(first, "lineno", outer))
        if isinstance(node, ast.Attribute):
            self._line = node.end_lineno or self._line
        ast.NodeVisitor.visit(self, _escaped(node))
        self._mark(outer)

    def visit_Expression(self, node: ast.Expression) -> None:
        self.traverse(node.body)

    def visit_Constant(self, node: ast.Constant) -> None:
        is_signed = isinstance(node.value, int | float | complex) and repr(node.value).startswith("-")
        with self.delimit_if("(", ")", is_signed and self.get_precedence(node) > _Precedence.TEST):
            super().visit_Constant(node)

    def visit_JoinedStr(self, node: Any) -> None:
        """A tree may join any expressions that give strings."""
        parts: list[ast.expr] = [
            part if isinstance(part, ast.Constant | ast.FormattedValue) else ast.FormattedValue(part, -1)
            for part in node.values
        ]
        super().visit_JoinedStr(ast.JoinedStr(parts))

    def visit_arguments(self, node: Any) -> None:
        super().visit_arguments(node.__replace__(vararg=_escaped(node.vararg), kwarg=_escaped(node.kwarg)))

    def visit_Global(self, node: ast.Global) -> None:
        super().visit_Global(ast.Global([_escape(name) for name in node.names]))

    def visit_Nonlocal(self, node: ast.Nonlocal) -> None:
        super().visit_Nonlocal(ast.Nonlocal([_escape(name) for name in node.names]))

    def text_of(self, tree: ast.mod) -> str:
        self.traverse(tree)
        marks, offset, latest = [], 0, 1
        for index, part in enumerate(self._parts):
            if (line := self._lines.get(index, latest)) != latest:
                marks.append(f"{offset}:{line}")
                latest = line
            offset += len(part.encode())
        return f"{''.join(self._parts)}\n# {' '.join(marks)}"


def text_of(tree: object) -> str:
    if not isinstance(tree, ast.AST):
        raise TypeError("compile() arg 1 must be a string, bytes or AST object")
    if not isinstance(tree, ast.mod):
        raise TypeError(f"expected Module node, got {type(tree).__name__}")
    return _Writer().text_of(tree)
