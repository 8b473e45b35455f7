"""`after`, and the companions that it declares."""

import asyncio

import pytest

import pulumi_like as pulumi
from pulumi_like import after, testing
from tests.sdk.harness import error_of, group, run, thing

THING = "acme:index:Thing"


def guard(resource):
    name = f"{resource.pulumi_resource_name}-guard"
    pulumi.CustomResource("acme:index:Guard", name, {"target": resource.id})


def guards(stack):
    return {each.inputs["target"]: each.parent.name for each in stack.all("acme:index:Guard")}


async def async_guard(resource):
    await asyncio.sleep(0)
    guard(resource)


@pytest.mark.parametrize("function", [guard, async_guard])
def test_every_managed_resource_gets_its_companion_wherever_it_is_declared(function):
    def program():
        thing("before").id.apply(lambda _: thing("in-apply"))
        after(THING)(function)
        thing("later")
        thing("read", id="r-1")

    expected = {f"{name}-id": name for name in ("before", "in-apply", "later")}
    assert guards(testing.run(program)) == expected


def test_a_companion_has_its_resources_final_provider_and_no_other_scope():
    def program():
        eu, us = (pulumi.ProviderResource("acme", name) for name in ("eu", "us"))

        @pulumi.transform(THING)
        def move(r):
            if r.name == "moved":
                r.opts.provider = us

        with pulumi.scope(ignore_changes=["a"], providers=[us]):
            after(THING)(guard)
        thing("default")
        with pulumi.scope(ignore_changes=["b"], providers=[eu]):
            thing("scoped"), thing("moved")

    seen = run(program)
    sent = [seen.sent(f"{name}-guard") for name in ("default", "scoped", "moved")]
    assert [each.provider.rpartition("::")[2] for each in sent] == ["", "eu-id", "us-id"]
    assert not any(each.ignoreChanges for each in sent)


def test_rules_and_other_afters_see_companions_and_within_narrows():
    def program():
        pulumi.transform("acme:index:Guard")(lambda r: r.set("seen", True))
        after("acme:index:Guard")(lambda each: pulumi.export("second", each.urn))
        after(THING, within=(inner := group("g")))(guard)
        thing("in", parent=group("h", parent=inner)), thing("out")

    stack = testing.run(program)
    assert stack.one("acme:index:Guard").inputs == {"target": "in-id", "seen": True}
    assert stack.outputs["second"].endswith("::in-guard")


def test_a_component_is_handed_over_once_its_constructor_has_ended():
    class Slow(pulumi.ComponentResource):
        def __init__(self):
            super().__init__("my:index:Slow", "slow")
            for _ in range(3):
                pulumi.runtime.invoke("acme:index:get", {"a": self.urn})
            self.size = 3

    def program():
        after(Slow)(lambda slow: pulumi.export("size", slow.size))
        Slow()

    assert testing.run(program).outputs == {"size": 3}


def remote():
    return pulumi.ComponentResource("lib:index:Remote", "remote", remote=True)


CHILDREN = {"remote": [{"type": THING, "name": "child"}]}


@pytest.mark.parametrize("is_first", [True, False])
def test_a_remote_components_children_get_companions(is_first):
    steps = [lambda: after(THING)(guard), remote]
    stack = testing.run(lambda: [f() for f in steps[:: 1 if is_first else -1]], children=CHILDREN)
    assert guards(stack) == {"child-id": "child"}


def test_an_after_that_comes_too_late_for_a_remote_component_is_an_error():
    with pytest.raises(pulumi.RunError, match="guard does not see the children of"):
        testing.run(lambda: remote().urn.apply(lambda _: after(THING)(guard)), children=CHILDREN)


def generator(resource):
    yield


@pytest.mark.parametrize(
    ("register", "message"),
    [
        (lambda: after(THING), "write @ before it"),
        (lambda: after(guard), "select resources by their class"),
        (lambda: after(), "needs the types"),
        (lambda: after("pulumi:index:Stashes")(guard), "selects no type"),
        (lambda: after(THING)(generator), "remove its `yield`"),
        (lambda: after(THING)(lambda _: 1 / 0), "in <lambda>, after acme:index:Thing 'a': Zero"),
        (lambda: after(THING)(lambda r: thing(r.pulumi_resource_name + "a")), "skip its own"),
    ],
)
def test_an_after_that_cannot_work_fails_the_run(register, message):
    assert message in error_of(lambda: (register(), thing("a")))


@pytest.mark.needs(packages=["pulumi_random"])
def test_a_remote_child_has_its_sdks_class_and_outputs():
    def program():
        import pulumi_random

        after(pulumi_random.RandomPet)(lambda pet: pulumi.export("pet", [pet.id, pet.prefix]))
        remote()

    child = {"type": "random:index/randomPet:RandomPet", "name": "pet", "inputs": {"prefix": "a"}}
    assert testing.run(program, children={"remote": [child]}).outputs == {"pet": ["pet-id", "a"]}


def test_a_component_in_a_library_adopts_its_children_and_they_get_companions(tmp_path):
    (tmp_path / "__main__.py").write_text("""if True:
        from pulumi_like import Component, CustomResource, Output, provider

        class Site(Component):
            page_id: Output[str]

            def __init__(self, name, opts=None):
                super().__init__("lib:index:Site", name, opts=opts)
                self.page_id = CustomResource("acme:index:Thing", "page").id

        provider.serve(provider.Provider("lib", version="1.0.0", components=[Site]))
    """)

    def program():
        after(THING)(guard)
        pulumi.ComponentResource("lib:index:Site", "site", remote=True)

    stack = testing.run(program, providers=[tmp_path])
    assert guards(stack) == {"page-id": "page"}
    assert stack.one(THING).parent.outputs == {"pageId": "page-id"}


def test_a_rejected_resource_is_one_error_and_gets_no_companion():
    def program():
        pulumi.transform(THING)(lambda r: r.reject("no"))
        after(THING)(guard)
        thing("a")

    assert "rejected: no" in error_of(program)
