"""The classes of syntax trees."""

import sys
from typing import Any

PyCF_ONLY_AST, PyCF_TYPE_COMMENTS, PyCF_ALLOW_TOP_LEVEL_AWAIT, PyCF_OPTIMIZED_AST = 0x400, 0x1000, 0x2000, 0x8400
_POSITION = ("lineno", "col_offset", "end_lineno", "end_col_offset")
_DEFINITION = "name args body* decorator_list* returns? type_comment? type_params*"
_LOOP, _TRY = "target iter body* orelse* type_comment?", "body* handlers* orelse* finalbody*"

# The fields of each class, by its base. `*` marks a list, and `?` a field that may be `None`.
_GRAMMAR = {
    "mod": {
        "Module": "body* type_ignores*",
        "Interactive": "body*",
        "Expression": "body",
        "FunctionType": "argtypes* returns",
    },
    "stmt": {
        "FunctionDef": _DEFINITION,
        "AsyncFunctionDef": _DEFINITION,
        "ClassDef": "name bases* keywords* body* decorator_list* type_params*",
        "Return": "value?",
        "Delete": "targets*",
        "Assign": "targets* value type_comment?",
        "TypeAlias": "name type_params* value",
        "AugAssign": "target op value",
        "AnnAssign": "target annotation value? simple",
        "For": _LOOP,
        "AsyncFor": _LOOP,
        "While": "test body* orelse*",
        "If": "test body* orelse*",
        "With": "items* body* type_comment?",
        "AsyncWith": "items* body* type_comment?",
        "Match": "subject cases*",
        "Raise": "exc? cause?",
        "Try": _TRY,
        "TryStar": _TRY,
        "Assert": "test msg?",
        "Import": "names*",
        "ImportFrom": "module? names* level?",
        "Global": "names*",
        "Nonlocal": "names*",
        "Expr": "value",
        "Pass": "",
        "Break": "",
        "Continue": "",
    },
    "expr": {
        "BoolOp": "op values*",
        "NamedExpr": "target value",
        "BinOp": "left op right",
        "UnaryOp": "op operand",
        "Lambda": "args body",
        "IfExp": "test body orelse",
        "Dict": "keys* values*",
        "Set": "elts*",
        "ListComp": "elt generators*",
        "SetComp": "elt generators*",
        "DictComp": "key value generators*",
        "GeneratorExp": "elt generators*",
        "Await": "value",
        "Yield": "value?",
        "YieldFrom": "value",
        "Compare": "left ops* comparators*",
        "Call": "func args* keywords*",
        "FormattedValue": "value conversion format_spec?",
        "Interpolation": "value str conversion format_spec?",
        "JoinedStr": "values*",
        "TemplateStr": "values*",
        "Constant": "value kind?",
        "Attribute": "value attr ctx",
        "Subscript": "value slice ctx",
        "Starred": "value ctx",
        "Name": "id ctx",
        "List": "elts* ctx",
        "Tuple": "elts* ctx",
        "Slice": "lower? upper? step?",
    },
    "expr_context": dict.fromkeys("Load Store Del".split(), ""),
    "boolop": dict.fromkeys("And Or".split(), ""),
    "operator": dict.fromkeys(
        "Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv".split(), ""
    ),
    "unaryop": dict.fromkeys("Invert Not UAdd USub".split(), ""),
    "cmpop": dict.fromkeys("Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn".split(), ""),
    "excepthandler": {"ExceptHandler": "type? name? body*"},
    "pattern": {
        "MatchValue": "value",
        "MatchSingleton": "value",
        "MatchSequence": "patterns*",
        "MatchMapping": "keys* patterns* rest?",
        "MatchClass": "cls patterns* kwd_attrs* kwd_patterns*",
        "MatchStar": "name?",
        "MatchAs": "pattern? name?",
        "MatchOr": "patterns*",
    },
    "type_ignore": {"TypeIgnore": "lineno tag"},
    "type_param": {
        "TypeVar": "name bound? default_value?",
        "ParamSpec": "name default_value?",
        "TypeVarTuple": "name default_value?",
    },
    "AST": {
        "comprehension": "target iter ifs* is_async",
        "arguments": "posonlyargs* args* vararg? kwonlyargs* kw_defaults* kwarg? defaults*",
        "arg": "arg annotation? type_comment?",
        "keyword": "arg? value",
        "alias": "name asname?",
        "withitem": "context_expr optional_vars?",
        "match_case": "pattern guard? body*",
    },
}
_LOCATED = ("stmt", "expr", "excepthandler", "pattern", "type_param", "arg", "keyword", "alias")
_module: Any = sys.modules["_ast"]


class AST:
    __module__ = "ast"
    _fields: tuple[str, ...] = ()
    _attributes: tuple[str, ...] = ()
    _lists: tuple[str, ...] = ()

    def __init__(self, /, *values: object, **named: object) -> None:
        kind = type(self)
        if len(values) > len(self._fields):
            raise TypeError(f"{kind.__name__} constructor takes at most {len(self._fields)} positional arguments")
        for name, value in zip(self._fields, values, strict=False):
            if name in named:
                raise TypeError(f"{kind.__name__} got multiple values for argument '{name}'")
            named[name] = value
        for name in self._fields:
            if name in named or name in self._lists or name == "ctx":
                setattr(self, name, named.pop(name, _module.Load() if name == "ctx" else []))
        vars(self).update(named)

    def __replace__(self, /, **changes: object) -> Any:
        return type(self)(**vars(self) | changes)

    def __repr__(self) -> str:
        fields = [f"{name}={getattr(self, name)!r}" for name in self._fields if hasattr(self, name)]
        return f"{type(self).__name__}({', '.join(fields)})"


def _define(name: str, base: type, grammar: str) -> type:
    marked = grammar.split()
    fields = tuple([field.rstrip("*?") for field in marked])
    members: dict[str, Any] = {"__module__": "ast", "_fields": fields, "__match_args__": fields}
    members["_lists"] = tuple([field[:-1] for field in marked if field[-1] == "*"])
    members["_field_types"] = _FieldTypes()
    members |= {field[:-1]: None for field in marked if field[-1] == "?"}
    if name in _LOCATED:
        members |= {"_attributes": _POSITION, "end_lineno": None, "end_col_offset": None}
    setattr(_module, name, kind := type(name, (base,), members))
    return kind


class _FieldTypes:
    """Says which fields are lists, which is what `ast.dump` asks."""

    def __get__(self, node: object, kind: Any) -> dict[str, Any]:
        return {name: list[AST] if name in kind._lists else object for name in kind._fields}


for _base_name, _classes in _GRAMMAR.items():
    _base = AST if _base_name == "AST" else _define(_base_name, AST, "")
    for _name, _grammar in _classes.items():
        _define(_name, _base, _grammar)
del sys
