"""Compiles the program's own code so that an observer sees each value and each operation.

A subclass of `str` is not told that it goes into an f-string or a regular expression. So a name
`x` becomes `observer.value(x)`, a call `f(x)` becomes `observer.call(f, x)()`, and an operator or
an f-string becomes such a call. Only the further runs of `deciding.py` use this.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import sys
import warnings
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source
from linecache import getlines
from types import CodeType, FunctionType, MethodType
from typing import Any

from pulumi_like._rules.transform.reach import is_programs, nested, reachable_from
from pulumi_like._runtime.site import USERS, owner_of
from pulumi_like._sdk.resources.declaration import _CONSTRUCTORS

#: The observer's name among the builtins.
OBSERVER = "__observer__"
#: The texts that the rewritten files spell out.
LITERALS: set[str] = set()
#: These fields are not evaluated, or not as ordinary expressions.
_AS_WRITTEN = ("annotation", "returns", "type_params", "pattern", "format_spec")


class _Rewriter(ast.NodeTransformer):
    def generic_visit(self, node: Any) -> Any:
        kept = {name: vars(node).pop(name) for name in _AS_WRITTEN if name in vars(node)}
        super().generic_visit(node)
        vars(node).update(kept)
        return node

    def _observed(self, method: str, node: ast.AST, *arguments: ast.expr) -> ast.Call:
        function = ast.Attribute(ast.Name(OBSERVER, ast.Load()), method, ast.Load())
        return ast.copy_location(ast.Call(function, list(arguments), []), node)

    def _operation(self, kind: ast.AST, node: ast.AST, *operands: ast.expr) -> ast.Call:
        name = ast.Constant(type(kind).__name__)
        prepared = self._observed("operate", node, name, *map(self.visit, operands))
        return ast.copy_location(ast.Call(prepared, [], []), node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        LITERALS.update([node.value] if isinstance(node.value, str) else ())
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._observed("value", node, node) if type(node.ctx) is ast.Load else node

    def visit_Expr(self, node: ast.Expr) -> Any:
        if type(node.value) is not ast.Call:
            return self.generic_visit(node)
        node.value = self.visit_Call(node.value, "do")
        return node

    def visit_Call(self, node: ast.Call, method: str = "call") -> ast.Call:
        self.generic_visit(node)
        prepared = self._observed(method, node, node.func, *node.args)
        prepared.keywords = node.keywords
        return ast.copy_location(ast.Call(prepared, [], []), node)

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if type(node.ctx) is not ast.Load or node.attr.startswith("__"):  # which may be mangled
            return self.generic_visit(node)
        return self._operation(node, node, node.value, ast.Constant(node.attr))

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if type(node.ctx) is ast.Load:
            return self._operation(node, node, node.value, node.slice)
        self.generic_visit(node)
        node.slice = self._observed("key", node, node.slice)
        return node

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        self.generic_visit(node)
        node.keys = [key and self._observed("key", key, key) for key in node.keys]
        return node

    def visit_DictComp(self, node: ast.DictComp) -> ast.AST:
        self.generic_visit(node)
        node.key = self._observed("key", node, node.key)
        return node

    def visit_Try(self, node: ast.Try) -> ast.AST:
        self.generic_visit(node)
        if node.handlers:
            items = [ast.withitem(self._observed("trying", node), None)]
            node.body = [ast.copy_location(ast.With(items, node.body), node)]
        return node

    def visit_withitem(self, node: ast.withitem) -> ast.AST:
        self.generic_visit(node)
        node.context_expr = self._observed("context", node.context_expr, node.context_expr)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        return self._operation(node.op, node, node.left, node.right)

    def visit_Compare(self, node: ast.Compare) -> Any:
        if len(node.ops) > 1 or isinstance(node.ops[0], ast.Is | ast.IsNot):
            return self.generic_visit(node)
        test = self._operation(node.ops[0], node, node.left, node.comparators[0])
        is_negated = type(node.ops[0]) is ast.NotIn
        return ast.copy_location(ast.UnaryOp(ast.Not(), test), node) if is_negated else test

    def visit_JoinedStr(self, node: Any) -> ast.AST:
        template, values = "", list[ast.expr]()
        for each in node.values:
            if type(each) is ast.Constant:
                template += str(each.value).replace("{", "{{").replace("}", "}}")
            else:
                template += "{" + (f"!{each.conversion:c}" if each.conversion > 0 else "") + ":{}}"
                values += each.value, each.format_spec or ast.Constant("")
        return self._operation(node, node, ast.Constant(template), *values)


def _compiled(source: str, file: str, is_rewritten: bool = True) -> CodeType:
    with warnings.catch_warnings(record=True):  # the usual run has given them
        tree = ast.parse(source, file)
        tree = ast.fix_missing_locations(_Rewriter().visit(tree)) if is_rewritten else tree
        return compile(tree, file, "exec", dont_inherit=True)


@functools.lru_cache(256)
def _twins(source: str, file: str) -> list[tuple[CodeType, CodeType]]:
    """Each code of a file, as it is written and rewritten."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError):
        trees = (nested(_compiled(source, file, each)) for each in (False, True))
        return list(zip(*trees, strict=True))
    return []


def _twin_of(code: CodeType) -> CodeType:
    """Only the place need agree, since pytest rewrites code too."""
    file = code.co_filename

    def place(each: CodeType) -> object:
        return each.co_name, each.co_firstlineno, each.co_freevars

    twins = [
        pair for pair in _twins("".join(getlines(file)), file) if place(pair[0]) == place(code)
    ]
    return next((new for old, new in twins if len(twins) == 1 or old == code), code)


def file_of(function: Any) -> str:
    """Where something that can be called is written. Empty if that is in C."""
    while True:
        kind = type(function)
        if kind is functools.partial or kind is MethodType:
            function = function.func if kind is functools.partial else function.__func__
        elif kind is FunctionType:
            return str(function.__code__.co_filename)
        else:
            module = sys.modules.get((function if issubclass(kind, type) else kind).__module__)
            return getattr(module, "__file__", None) or ""


class Rewriting:
    """While it is entered, the user's modules are rewritten as they are imported.

    A function that exists already is rewritten when `reach` is given it.
    """

    def __init__(self) -> None:
        self._undo = contextlib.ExitStack()
        self._met: dict[int, object] = {}

    def __enter__(self) -> None:
        get_code = SourceFileLoader.get_code

        def rewritten(loader: SourceFileLoader, name: str) -> CodeType | None:
            path = loader.path
            if owner_of(path) == USERS and is_programs(path):
                for _, code in _twins(decode_source(loader.get_data(path)), path)[:1]:
                    return code
            return get_code(loader, name)

        self._replace(SourceFileLoader, "get_code", rewritten)

    def __exit__(self, *_: object) -> None:
        self._undo.close()
        _CONSTRUCTORS.clear()

    def _replace(self, owner: object, name: str, value: object) -> None:
        self._undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    def reach(self, value: Any) -> None:
        """Rewrite the functions that a value may call."""
        kind = type(value)
        if not (callable(value) or kind in (property, staticmethod, classmethod)):
            value, kind = kind, type
        if id(value) in self._met:
            return
        self._met[id(value)], inner = value, []
        if kind is FunctionType and is_programs(value.__code__.co_filename):
            if OBSERVER not in value.__code__.co_names:
                self._replace(value, "__code__", _twin_of(value.__code__))
                _CONSTRUCTORS.clear()  # which knows them by their code
            if OBSERVER not in value.__code__.co_names:  # it has no source, but may call some
                inner = [each for each in reachable_from(value) if callable(each)]
        elif kind is FunctionType:  # which may be a wrapper
            for cell in value.__closure__ or ():
                with contextlib.suppress(ValueError):  # it is empty
                    held = cell.cell_contents
                    inner += held if type(held) is list else [held]
        elif issubclass(kind, type):
            inner = [*value.__bases__, *vars(value).values()] if is_programs(file_of(value)) else []
        elif kind in (MethodType, staticmethod, classmethod):
            inner = [value.__func__]
        elif kind in (property, functools.partial):
            inner = [value.fget if kind is property else value.func]
        else:
            inner = [kind, getattr(value, "__dict__", {}).get("__wrapped__")]
        for each in inner:
            self.reach(each)
