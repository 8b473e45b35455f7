"""Finds the operations and tests in a file's code, and compiles in calls that note their operands.

`choices` says what for. As in `marking`, a call tells by its line number what it stands for.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

NOTED = "__noted__"
CALL, PICK, MEMBER, OPERATOR, FIELD, TEST, LOOP, HANDLER = range(8)
_NOT_RUN = "annotation", "returns", "type_params"
_KEY = "[]"
_WRITES = ast.Store, ast.Del
_JUMPS = ast.Return, ast.Continue, ast.Break


class Use(NamedTuple):
    """Where the value of an expression goes."""

    line: int = 0
    #: The targets, keywords and keys on its way. They stay the same if the code only moves.
    place: tuple[object, ...] = ()
    #: The names by which later code gets it.
    sinks: tuple[object, ...] = ()
    #: The parameters that get it, and the numbers of the sites, also in a resource's arguments.
    parameters: tuple[object, ...] = ()
    #: The numbers of the calls that it is an argument of.
    calls: tuple[int, ...] = ()


class Arm(NamedTuple):
    """The code that runs for one outcome of a test."""

    digest: bytes
    #: Each variable that it reads, with the attributes and keys that follow.
    reads: list[tuple[str, ...]]
    binds: list[object]


class Site(NamedTuple):
    kind: int
    use: Use
    #: For a test, what runs if it is false, and what if it is true.
    arms: tuple[Arm, ...] = ()


class Operations(ast.NodeTransformer):
    """Make one of a tree as it was parsed. Its `visit` then adds the calls."""

    def __init__(self, tree: ast.Module, digest: Callable[[Any], bytes]) -> None:
        self.sites: list[Site] = []
        #: By line number, less one: a site's number, and an operand's, or -1 for the result.
        self.slots: list[tuple[int, int]] = []
        #: Each name that is read. A function's parameter counts as reading its position.
        self.reads: list[tuple[object, Use]] = []
        self._digest = digest
        #: For each local variable in sight, the function or the class that it belongs to.
        self._scope: dict[str, str] = {}
        self._noted: dict[ast.AST, list[int]] = {}
        self._block(tree.body, "")

    def visit(self, node: Any) -> Any:
        lines, node = self._noted.get(node, ()), self.generic_visit(node)
        for line in reversed(lines):  # its own result first, and then as an operand
            at: Any = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
            call = ast.Call(ast.Name(NOTED, ast.Load(), **at), [node], [], **at)
            # What Python does next with the value, it ascribes to the outermost node's line.
            one = ast.Tuple([call], ast.Load(), **at)
            node = ast.copy_location(ast.Subscript(one, ast.Constant(0, **at), ast.Load()), node)
        return node

    def _add(self, site: Site, operands: Iterable[Any], result: ast.AST | None = None) -> int:
        slots = list(enumerate(filter(None, operands))) + [(-1, result)] * bool(result)
        for n, node in slots:
            self.slots.append((len(self.sites), n))
            inner = node.value if isinstance(node, ast.Starred | ast.keyword) else node
            self._noted.setdefault(inner, []).append(len(self.slots))
        self.sites.append(site)
        return len(self.sites) - 1

    def _key(self, node: ast.AST) -> object:
        """Attributes and the variables of modules go by their bare names."""
        if type(node) is ast.Subscript:
            return _name(node) and (_KEY, _name(node))
        is_local = type(node) is ast.Name and node.id in self._scope
        return (self._scope[_name(node)], _name(node)) if is_local else _name(node)

    def _binds(self, code: list[Any]) -> list[object]:
        nodes = (each for node in code for each in ast.walk(node))
        stored = (node for node in nodes if type(_context(node)) is ast.Store)
        return [self._key(node) or self._key(getattr(node, "value", node)) for node in stored]

    def _test(self, kind: int, test: ast.expr, use: Use, *arms: list[Any], to: Any = ()) -> None:
        """`to` has the targets of a loop."""
        described = (
            Arm(self._digest([test, a]), sorted({*_paths(a)}), self._binds(a)) for a in arms
        )
        number = self._add(Site(kind, use._replace(line=test.lineno), tuple(described)), [test])
        self._value(test, Use(0, (TEST,), (*self._binds(to),), (number,), use.calls))

    def _block(self, body: list[Any], function: str) -> None:
        for n, node in enumerate(body):
            last = node.body[-1] if type(node) is ast.If and not node.orelse else node
            if not isinstance(last, ast.Raise | ast.Assert):  # a run that fails deletes nothing
                self._statement(node, body, n, function)

    def _statement(self, node: Any, block: list[Any], n: int, function: str) -> None:
        use, test, scope = Use(place=("",) * (type(node) is not ast.Expr)), None, self._scope
        if isinstance(node, ast.If | ast.While):
            test, arms = node.test, [node.orelse, node.body]
            if any(leaves := [bool(arm) and isinstance(arm[-1], _JUMPS) for arm in arms]):
                arms = [arm + block[n + 1 :] * (not leaves[k]) for k, arm in enumerate(arms)]
            self._test(TEST, test, Use(sinks=(function,) * any(leaves)), *arms)
        elif type(node) is ast.For:
            self._test(LOOP, test := node.iter, use, [], node.body, to=[node.target])
        elif type(node) is ast.Match:
            self._test(TEST, test := node.subject, Use(sinks=(function,)), node.cases, node.cases)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            names = [each.arg for each in node.args.args if each.arg not in ("self", "cls")]
            function = function if node.name == "__init__" else node.name
            self._pass(function, names, [(function, name) for name in names])
            names += [each.arg for each in node.args.kwonlyargs]
            own = (each for each in ast.walk(node) if type(each) is ast.Name)
            names += [each.id for each in own if type(each.ctx) is ast.Store]
            self._scope = scope | dict.fromkeys(names, function)
        elif type(node) is ast.ClassDef:
            function = node.name
            names = [_name(each.target) for each in node.body if type(each) is ast.AnnAssign]
            self._pass(function, names, names)
        elif type(node) is ast.Return:
            use = Use(place=("return",), sinks=(function,))
        elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            use = Use(place=(self._digest(targets),), sinks=(*self._binds(targets),))
        for field, value in ast.iter_fields(node):
            if field in ("body", "orelse", "finalbody"):
                self._block(value, function)
            elif field in ("handlers", "cases"):
                self._block([statement for each in value for statement in each.body], function)
            elif value is not test and field not in _NOT_RUN:
                self._value(value, use)
        self._scope = scope
        if handlers := getattr(node, "handlers", None):
            code = [s for each in handlers for s in each.body if type(s) is not ast.Raise]
            for each in handlers:  # what the error has kept from running
                self._guard(each, node.body)
            self._guard(node, code)

    def _guard(self, node: Any, skipped: list[Any]) -> None:
        """A test that is always false, at the start of a node's body."""
        entered = ast.copy_location(ast.Constant(False), node)
        self._test(HANDLER, entered, Use(), [], skipped)
        node.body.insert(0, ast.copy_location(ast.Expr(entered), node))

    def _pass(self, function: str, names: list[str], sinks: Iterable[object]) -> None:
        for n, (name, sink) in enumerate(zip(names, sinks, strict=True)):
            self.reads += [((function, key), Use(sinks=(sink,))) for key in (n, name)]

    def _value(self, node: Any, use: Use) -> None:
        if not isinstance(node, ast.expr):
            fields = ast.iter_fields(node) if isinstance(node, ast.AST) else ()
            inner = node if type(node) is list else [v for k, v in fields if k not in _NOT_RUN]
            for each in inner:
                self._value(each, use)
            return
        use, is_read = use._replace(line=node.lineno), not isinstance(_context(node), _WRITES)
        if is_read and (name := self._key(node)):
            self.reads.append((name, use))
        if type(node) is ast.Call:
            return self._call(node, use)
        if type(node) is ast.NamedExpr:
            use = use._replace(sinks=(*use.sinks, *self._binds([node.target])))
        if type(node) is ast.IfExp:
            self._test(TEST, node.test, use, [node.orelse], [node.body])
            return self._value([node.body, node.orelse], use)
        if type(node) is ast.Dict:
            for key, item in zip(node.keys, node.values, strict=True):
                sinks = ((_KEY, key.value),) if type(key) is ast.Constant else use.sinks
                self._value(key, use)
                self._value(item, _into(use, self._digest(key), sinks))
            return None
        if type(node) is ast.BoolOp:
            for n, each in enumerate(node.values[:-1], 1):
                arms: list[list[Any]] = [[], node.values[n:]]
                self._test(TEST, each, use, *arms[:: 1 if type(node.op) is ast.And else -1])
            return self._value(node.values[-1], use)
        if loops := getattr(node, "generators", None):
            made = [getattr(node, field) for field in node._fields if field != "generators"]
            for loop in loops:
                self._test(LOOP, loop.iter, use, [], made, to=[loop.target])
                for each in loop.ifs:
                    self._test(TEST, each, use, [], made)
            return self._value(made, use)
        if is_read and (operation := _operation(node)):
            operator = self._digest(getattr(node, "ops", None) or getattr(node, "op", _name(node)))
            number = self._add(
                Site(operation[0], _into(use, operator, use.sinks)), operation[1], node
            )
            if operation[0] == PICK:
                self._value(operation[1].pop(0), use)
            if operation[0] != FIELD:
                return self._value(operation[1], use._replace(parameters=(*use.parameters, number)))
        return self._value(list(ast.iter_child_nodes(node)), use)

    def _call(self, node: ast.Call, use: Use) -> None:
        name, first = _name(node.func), node.args[:1]
        number = self._add(Site(CALL, use), [node.func, *node.args, *node.keywords], node)
        use = use._replace(calls=(*use.calls, number))
        self.reads += [(name, use)] * bool(name)
        if name == "get" and first and type(first[0]) is ast.Constant:
            self.reads.append(((_KEY, first[0].value), use))
        receiver = node.func.value if type(node.func) is ast.Attribute else None
        if receiver and not use.place:  # as in `settings.update(...)`
            use = use._replace(sinks=(self._key(receiver),))
        # A function among the arguments may be given the receiver, as by `apply`.
        lambdas = (each.args.args for each in first if type(each) is ast.Lambda)
        given = [self._key(ast.Name(each.arg, ast.Load())) for args in lambdas for each in args]
        given += [(_name(each), 0) for each in first]
        callee = receiver or (None if name else node.func)
        self._value(callee, use._replace(parameters=(*use.parameters, *given, number)))
        label = self._digest(
            [each for each in first if isinstance(each, ast.Constant | ast.JoinedStr)]
        )
        for n, each in enumerate(node.args):
            self._value(each, _into(use, (name, label, n), use.sinks, (name, n), number))
        for named in node.keywords:
            sinks = ((_KEY, named.arg),) * (name == "dict")
            self._value(named.value, _into(use, (name, label, named.arg), sinks, (name, named.arg)))


def _context(node: ast.AST) -> object:
    return getattr(node, "ctx", None)


def _into(use: Use, step: object, sinks: tuple[object, ...], *parameter: object) -> Use:
    return Use(use.line, (*use.place, step), sinks, (*use.parameters, *parameter), use.calls)


def _operation(node: ast.expr) -> tuple[int, list[Any]] | None:
    """The kind and the operands of what may lose a part of an operand, and is no call."""
    if type(node) is ast.Attribute:
        return FIELD, [node.value]
    if type(node) is ast.Compare:
        kind = MEMBER if isinstance(node.ops[0], ast.In | ast.NotIn) else OPERATOR
        return kind, [node.left, *node.comparators]
    if type(node) is ast.BinOp and type(node.op) is not ast.Add:
        return OPERATOR, [node.left, node.right]
    if type(node) is not ast.Subscript or isinstance(node.slice, ast.Tuple):
        return None
    if type(key := node.slice) is ast.Slice:
        return OPERATOR, [node.value, key.lower, key.upper, key.step]
    return (FIELD, [node.value]) if type(key) is ast.Constant else (PICK, [node.value, key])


def _name(node: ast.AST) -> str:
    """That of a variable, an attribute or a fixed key."""
    if type(node) is ast.Subscript and type(node.slice) is ast.Constant:
        return node.slice.value if type(node.slice.value) is str else ""
    return node.id if type(node) is ast.Name else node.attr if type(node) is ast.Attribute else ""


def _paths(code: Iterable[ast.AST]) -> Iterator[tuple[str, ...]]:
    for node in code:
        steps, inner = [], node
        while type(inner) is not ast.Name and _name(inner):
            steps.append(_name(inner))
            inner = inner.value  # type: ignore[attr-defined]
        if type(inner) is not ast.Name:
            yield from _paths(ast.iter_child_nodes(inner))
        elif type(_context(node)) is ast.Load:
            yield inner.id, *reversed(steps)
