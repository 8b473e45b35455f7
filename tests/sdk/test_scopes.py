"""`Component` and `scope`: what gets their defaults, and what must not."""

import abc
import asyncio
import contextlib
import dataclasses
import functools
import inspect
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.pool import ThreadPool

import pytest

import pulumi_like as pulumi
from pulumi_like import Component, Output, ResourceOptions, scope
from pulumi_like._protocol.codec import decode_struct
from tests.sdk.harness import error_of, group, names, run, thing


def provider(name, package="acme"):
    return pulumi.ProviderResource(package, name)


def look_up(name, **options):
    pulumi.runtime.invoke("acme:index:get", {"name": name}, pulumi.InvokeOptions(**options))


def parent(seen, name):
    return seen.sent(name).parent.rpartition("::")[2]


def provider_of(seen, name):
    invokes = [r for r in seen.requests("Invoke") if decode_struct(r.args).get("name") == name]
    [request] = invokes or [seen.sent(name)]
    return request.provider.split("::")[-2] if request.provider else None


class Service(Component):
    def __init__(self, name, body, **options):
        super().__init__("my:index:Service", name, opts=ResourceOptions(**options))
        body(self)


class Library(pulumi.ComponentResource):
    def __init__(self, name, body):
        thing(f"{name}-early")
        super().__init__("lib:index:Library", name)
        body(self)


def in_a_thread(function):
    thread = threading.Thread(target=function)
    thread.start()
    thread.join()


def in_a_task(function):
    async def later():
        await asyncio.sleep(0)
        function()

    Output.from_input(asyncio.ensure_future(later()))


def in_an_input(function):
    async def value():
        function()

    thing("holder", {"x": value()})


def in_an_executor(function):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(function).result()


STARTS = [
    lambda function: function(),
    lambda function: thing("source").id.apply(lambda _: function()),
    lambda function: Output.secret("a-secret").apply(lambda _: function()),
    in_a_thread,
    in_a_task,
    in_an_input,
    in_an_executor,
]


def declare_all():
    thing("made")
    thing("read", id="r-1")
    look_up("invoke")
    pulumi.runtime.invoke_output("acme:index:get", {"name": "lazy"})


@pytest.mark.parametrize("start", STARTS)
def test_a_component_adopts_what_starts_in_its_constructor_and_nothing_else(start):
    def program():
        early = thing("early").id.apply(lambda _: thing("from-outside").id)
        Service("s", lambda _: (start(declare_all), look_up("waits")), providers=[provider("eu")])
        thing("later", {"x": early})

    seen = run(program)
    assert [parent(seen, name) for name in ("made", "read")] == ["s", "s"]
    assert {provider_of(seen, name) for name in ("made", "read", "invoke", "lazy")} == {"eu"}
    for name in ("from-outside", "later"):
        assert (parent(seen, name), provider_of(seen, name)) == ("shop-dev", None)


@pytest.mark.parametrize("start", STARTS)
def test_a_library_in_a_component_keeps_its_urns_and_providers(start):
    def body(_):
        Library("lib", lambda self: (start(declare_all), thing("own", parent=self)))
        thing("next")

    seen = run(lambda: Service("s", body, providers=[provider("eu")]))
    assert {parent(seen, name) for name in ("lib-early", "made", "read")} == {"shop-dev"}
    assert {provider_of(seen, name) for name in ("made", "read", "invoke")} == {None}
    assert [parent(seen, name) for name in ("lib", "own", "next")] == ["s", "lib", "s"]
    assert provider_of(seen, "own") == "eu"


@pytest.mark.parametrize("start", STARTS)
def test_a_scopes_providers_reach_everything_even_in_a_library(start):
    def program():
        with scope(provider=provider("eu"), parent=group("g")):
            Library("lib", lambda _: start(declare_all))
            pulumi.CustomResource("other:index:Thing", "other")
            pulumi.runtime.invoke("other:index:get", {"name": "other-call"})

    seen = run(program)
    assert {provider_of(seen, name) for name in ("made", "read", "invoke", "lazy")} == {"eu"}
    assert (parent(seen, "lib"), parent(seen, "made")) == ("g", "shop-dev")
    assert provider_of(seen, "other") is provider_of(seen, "other-call") is None


def test_a_thread_pools_call_has_its_callers_scope():
    def program():
        with ThreadPool(1) as outer:
            inner = []
            Service("s", lambda _: (outer.map(thing, ["in"]), inner.append(ThreadPool(1))))
            with inner[0] as pool:
                pool.apply(thing, ["out"])

    seen = run(program)
    assert (parent(seen, "in"), parent(seen, "out")) == ("s", "shop-dev")


def test_the_nearest_choice_wins():
    def body(self):
        thing("inherits")
        look_up("inherits-call")
        with scope(providers=[asia]):
            thing("inner", parent=self)
            own = thing("own", provider=eu)
            thing("child-of-own", parent=own)
            look_up("own-call", provider=eu)
        with scope(parent=None):
            thing("shared")

    def program():
        nonlocal eu, asia
        eu, us, asia = map(provider, ("eu", "us", "asia"))
        with scope(providers=[eu], protect=True):
            Service("s", body, provider=us, protect=False)

    eu = asia = None
    seen = run(program)
    expected = {"inherits": "us", "inherits-call": "us", "inner": "asia", "shared": "eu"}
    expected |= {"own": "eu", "child-of-own": "eu", "own-call": "eu"}
    assert {name: provider_of(seen, name) for name in expected} == expected
    assert (seen.sent("inherits").protect, seen.sent("shared").protect) == (False, True)
    assert parent(seen, "shared") == "shop-dev"


def test_lists_join_and_what_is_inherited_comes_once():
    calls = []

    def program():
        first, second = thing("first"), thing("second")
        note = [lambda args: calls.append(args.name)]
        with scope(depends_on=[first], transforms=note), scope(ignore_changes=["tags"]):
            Service("s", lambda _: thing("child", depends_on=[second], ignore_changes=["size"]))
            look_up("blocking")
            pulumi.runtime.invoke_output("acme:index:get", {"name": "lazy"})

    seen = run(program)
    assert names(seen.sent("child").dependencies) == ["first", "second"]
    assert list(seen.sent("child").ignoreChanges) == ["tags", "size"]
    assert sorted(calls) == ["child", "s"]
    assert names(seen.requests("Invoke")[-1].dependsOn) == ["first"]
    order = [getattr(request, "name", method) for method, request in seen.calls]
    assert order.index("first") < order.index("Invoke")


@pytest.mark.parametrize("kind", ["transform", "transformation", "check", "invoke"])
def test_rules_run_in_no_scope(kind):
    def rule(r):
        if getattr(r, "name", "") == "child" or kind == "invoke":
            thing("by-rule") if kind != "check" else look_up("by-rule")

    def program():
        {
            "transform": pulumi.register_stack_transform,
            "transformation": pulumi.runtime.register_stack_transformation,
            "check": lambda f: pulumi.check("acme:index:Thing", id="c")(f),
            "invoke": pulumi.register_invoke_transform,
        }[kind](rule)
        with scope(providers=[provider("eu")]):
            Service("s", lambda _: look_up("x") if kind == "invoke" else thing("child"))

    seen = run(program)
    assert provider_of(seen, "by-rule") is None
    assert kind == "check" or parent(seen, "by-rule") == "shop-dev"


def test_a_constructor_that_raises_leaves_no_parent_behind():
    def program():
        with pytest.raises(ZeroDivisionError):
            Service("s", lambda _: 1 / 0)
        thing("later")

    assert parent(run(program), "later") == "shop-dev"


def test_any_style_of_class_works():
    class Base(Component, abc.ABC):
        def __init__(self, name):
            with scope(providers=[provider(f"{name}-eu")]):
                super().__init__("my:index:Base", name)

    class Derived(Base):
        def __new__(cls, name):
            return object.__new__(cls)

        def __init__(self, name):
            super().__init__(name)
            thing("derived")

    @dataclasses.dataclass(eq=False)
    class Data(Component):
        title: str

        def __post_init__(self):
            super().__init__("my:index:Data", self.title)
            thing("data")

    seen = run(lambda: (Base("b"), Derived("d"), Data("x")))
    assert [parent(seen, name) for name in ("d-eu", "derived", "data")] == ["shop-dev", "d", "x"]
    assert provider_of(seen, "derived") == "d-eu"
    assert seen.sent("d").sourcePosition.line == sys._getframe().f_lineno - 3


def test_a_component_registers_the_attributes_that_hold_outputs():
    class Site(Component):
        def __init__(self, name):
            super().__init__("my:index:Site", name, {"size": 1})
            self.child = thing(f"{name}-child")
            self.ids, self.password = [self.child.id, "x"], Output.secret("hunter22")
            self.token, self._own, self.mixed = "plain", self.child.id, [self.child.id, object()]

    seen = run(lambda: (Site("a"), Service("b", lambda self: self.register_outputs({"n": 1}))))
    outputs = {
        names([r.urn])[0]: decode_struct(r.outputs)
        for r in seen.requests("RegisterResourceOutputs")
    }
    assert outputs["a"].pop("password").value == "hunter22"
    assert (outputs["a"], outputs["b"]) == ({"ids": ["a-child-id", "x"]}, {"n": 1})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (lambda: {"protected": True}, "did you mean 'protect'"),
        (lambda: {"import_": "x"}, "names one resource"),
        (lambda: {"version": "1.0.0"}, "Give it to a provider"),
        (lambda: {"providers": {"prod": provider("p")}}, "use the key 'acme'"),
        (lambda: {"parent": "x"}, "expected a resource"),
    ],
)
def test_bad_defaults_are_refused(options, message):
    assert message in error_of(lambda: scope(**options()))


def test_scopes_that_end_out_of_order_are_refused():
    def generator():
        with scope(protect=True):
            yield

    def program():
        next(steps := generator())
        with scope(protect=False):
            list(steps)

    assert "Do not `yield` inside" in error_of(program)


def test_the_typed_options_are_all_that_a_scope_takes():
    from pulumi_like._sdk.resources import scopes

    fields = {field.name for field in dataclasses.fields(ResourceOptions)}
    assert scopes.ScopeOptions.__annotations__.keys() == fields - scopes._REFUSED.keys()


def add(name):
    thing(name).id.apply(lambda _: thing(f"{name}-later").id)


class Pools:
    def mixed_in(self, name):
        add(name)


class Cluster(Pools, pulumi.ComponentResource):
    def __init__(self):
        super().__init__("lib:index:Cluster", "cluster")

    def __call__(self, name):
        add(name)

    _private = __call__
    cached = functools.cache(__call__)
    partial = functools.partialmethod(__call__, "it")
    role = functools.cached_property(lambda _: add("it"))
    size = property(None, __call__)
    static = staticmethod(add)

    @classmethod
    def create(cls, name):
        add(name)
        return cls()

    async def later(self, name):
        await asyncio.sleep(0)
        add(name)

    def each(self, name):
        yield
        add(name)
        yield

    async def each_later(self, name):
        yield
        add(name)
        yield

    @contextlib.contextmanager
    def block(self, name):
        yield
        add(name)

    def pool(self):
        with scope(parent=group("pool")):
            self._private("own")


def use_block(cluster):
    with cluster.block("it"):
        thing("mine")


async def await_later(cluster):
    await cluster.later("it")
    thing("mine")


async def loop_later(cluster):
    steps = cluster.each_later("it")
    await anext(steps), await anext(steps), thing("mine")
    await steps.aclose()


@pytest.mark.parametrize(
    "use",
    [
        lambda: Cluster()("it"),
        lambda: Cluster().mixed_in("it"),
        lambda: Cluster()._private("it"),
        lambda: Cluster().cached("it"),
        lambda: Cluster().partial(),
        lambda: Cluster().role,
        lambda: setattr(Cluster(), "size", "it"),
        lambda: (Cluster.static("it"), Cluster()),
        lambda: Cluster.create("it"),
        lambda: (next(steps := Cluster().each("it")), next(steps), thing("mine")),
        lambda: use_block(Cluster()),
        lambda: Output.from_input(await_later(Cluster())),
        lambda: Output.from_input(loop_later(Cluster())),
    ],
)
def test_any_method_of_a_library_keeps_its_urns(use):
    seen = run(lambda: Service("s", lambda _: (use(), thing("next"))))
    parents = {each.name: parent(seen, each.name) for each in seen.requests("RegisterResource")}
    assert parents["it"] == parents["it-later"] == "shop-dev"
    assert parents["cluster"] == parents["next"] == parents.get("mine", "s") == "s"


@pytest.mark.parametrize("around", [lambda body: body(None), lambda body: Service("s", body)])
def test_a_librarys_own_scope_holds_in_its_methods(around):
    seen = run(lambda: around(lambda _: Cluster().pool()))
    assert parent(seen, "own") == parent(seen, "own-later") == "pool"


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_a_librarys_async_method_still_is_one():
    assert inspect.iscoroutinefunction(Cluster.later)
    assert "later() is a coroutine that was never" in error_of(lambda: Cluster().later("x") and 0)


def test_defaults_pass_a_parent_that_is_only_read():
    def program():
        with scope(retain_on_delete=True):
            thing("child", parent=thing("read", id="r-1"))

    assert run(program).sent("child").retainOnDelete
