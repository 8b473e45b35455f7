"""The operations that a resource class's fields and methods give, with no protocol around them."""

import asyncio
import dataclasses
import subprocess
import sys
import threading
from pathlib import Path
from typing import Literal

import pytest

from pulumi_like import provider
from pulumi_like._protocol.values import UNKNOWN
from pulumi_like.provider._model import Context, ExistingResource, OperationFailed, Session


@dataclasses.dataclass
class Disk:
    size: int
    kind: Literal["ssd", "hdd"] = provider.field(default="ssd", replace_on_change=True)


class Server(provider.Resource):
    zone: str = provider.field(replace_on_change=True)
    cores: int = 1
    home: Path = Path("/srv")
    groups: set[str] = provider.field(default_factory=set)
    disks: list[Disk] = provider.field(default_factory=list)
    note: str | None
    password: str | None = provider.field(default=None, secret=True)
    host_name: str = provider.computed(settable=True)
    serial: str = provider.computed(stable=True)
    revision: int = provider.computed()

    def create(self):
        self.host_name = self.host_name or "chosen"
        self.serial, self.revision = "s1", 1
        return "id-1"

    def update(self, old):
        self.revision = old.revision + 1


def kind_of(cls):
    return provider.Provider("test", resources=[cls]).resources[0]


def checked(kind, **inputs):
    values, issues = kind.check(inputs, Context())
    assert issues == []
    return values


def created(kind, **inputs):
    return kind.create(checked(kind, **inputs), Context())


SERVER = kind_of(Server)


def test_describing_a_package_imports_no_wire_library():
    code = "import sys, pulumi_like.provider; print([m for m in sys.modules if 'grpc' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_defaults_are_filled_in_at_every_depth():
    values = checked(SERVER, zone="a", disks=[{"size": 10.0}])
    assert (values["cores"], values["home"], values["note"]) == (1, "/srv", None)
    assert values["disks"] == [{"size": 10, "kind": "ssd"}]


def test_every_fault_is_reported_with_its_path_and_without_its_value():
    inputs = {"core": 2, "cores": True, "serial": "x", "disks": [{"size": 1.5, "kind": "tape"}]}
    assert sorted(map(str, SERVER.check(inputs, Context())[1])) == [
        "core: is not a known field; did you mean 'cores'?",
        "cores: must be a whole number, not a boolean",
        "disks[0].kind: must be one of 'ssd', 'hdd'",
        "disks[0].size: must be a whole number, not a fraction",
        "serial: is computed by the provider and cannot be set",
        "zone: is required",
    ]


@pytest.mark.parametrize(
    ("change", "changed", "replace"),
    [
        ({}, set(), set()),
        ({"groups": ["b", "a"]}, set(), set()),
        ({"host_name": "chosen"}, set(), set()),
        ({"host_name": "mine"}, {"host_name"}, set()),
        ({"cores": UNKNOWN}, {"cores"}, set()),
        ({"note": "new", "zone": "b"}, {"note", "zone"}, {"zone"}),
        ({"disks": [{"size": 2}]}, {"disks"}, set()),
        ({"disks": [{"size": 1, "kind": "hdd"}]}, {"disks"}, {"disks"}),
        ({"disks": UNKNOWN}, {"disks"}, {"disks"}),
    ],
)
def test_the_diff_follows_from_the_fields(change, changed, replace):
    inputs = {"zone": "a", "groups": ["a", "b"], "disks": [{"size": 1}]}
    diff = SERVER.diff(created(SERVER, **inputs), checked(SERVER, **inputs | change), Context())
    assert (diff.changed, diff.replace) == (changed, replace)


def test_a_preview_knows_only_the_computed_fields_that_cannot_change():
    inputs = checked(SERVER, zone="a")
    names = ("host_name", "serial", "revision")
    assert [SERVER.plan(None, inputs, Context())[name] for name in names] == [UNKNOWN] * 3
    plan = SERVER.plan(created(SERVER, zone="a"), inputs, Context())
    assert [plan[name] for name in names] == ["chosen", "s1", UNKNOWN]


def test_an_update_starts_from_what_was_computed_and_saves_inputs_as_given():
    inputs = checked(SERVER, zone="a", home="/opt//x/", groups=["b", "a"])
    id_, state = SERVER.update(created(SERVER, zone="a"), inputs, Context())
    assert (id_, state["serial"], state["revision"]) == ("id-1", "s1", 2)
    assert (state["home"], state["groups"]) == ("/opt//x/", ["b", "a"])


def test_state_from_before_a_field_existed_counts_as_its_default():
    old = ExistingResource("id-1", {"zone": "a", "removed": 1})
    assert SERVER.diff(old, checked(SERVER, zone="a"), Context()).changed == set()


def test_methods_override_what_is_derived_once_every_input_is_known():
    class Name(provider.Resource):
        text: str
        upper: str = provider.computed()

        def check(self):
            if not self.text:
                yield provider.InvalidInput("is empty", "text")

        def diff(self, old: "Name", diff):
            if self.text.lower() == old.text.lower():
                diff.ignore("text")

        def preview(self):
            self.upper = self.text.upper()

        def create(self):
            self.preview()
            return self.text

    kind, context = kind_of(Name), Context()
    old = created(kind, text="a")
    assert list(map(str, kind.check({"text": ""}, context)[1])) == ["text: is empty"]
    assert kind.diff(old, {"text": "A"}, context).changed == set()
    assert kind.diff(old, {"text": "b"}, context).replace == {"text"}  # it has no `update`
    assert kind.plan(None, {"text": "b"}, context)["upper"] == "B"
    assert kind.plan(None, checked(kind, text=UNKNOWN), context)["upper"] == UNKNOWN


def failure_of(operation, *arguments):
    with pytest.raises(OperationFailed) as raised:
        operation(*arguments)
    return raised.value


def test_a_failure_shows_the_authors_frames_and_no_secret():
    class Broken(Server):
        def create(self):
            raise KeyError(self.password)

    error = failure_of(lambda: created(kind_of(Broken), zone="a", password="hunter2"))
    assert error.partial is None
    assert str(error).startswith("KeyError: '[secret]'\n")
    assert "raise KeyError(self.password)" in str(error)
    assert "pulumi_like" not in str(error)
    assert "hunter2" not in repr(Broken(zone="a", note=None, password="hunter2"))


@pytest.mark.parametrize("revision", [None, "one", object()])
def test_a_resource_with_a_bad_output_is_still_recorded(revision):
    class Sloppy(Server):
        def create(self):
            id_ = super().create()
            self.revision = revision
            return id_

    error = failure_of(lambda: created(kind_of(Sloppy), zone="a"))
    assert "after Sloppy.create, revision:" in str(error)
    assert (error.partial.id, error.partial.values["serial"]) == ("id-1", "s1")


def test_a_failed_update_saves_nothing_unless_it_says_how_far_it_got():
    class Halfway(Server):
        def update(self, old):
            self.cores = old.cores
            raise (provider.PartialFailure if self.note else RuntimeError)("no cores left")

    kind = kind_of(Halfway)
    old = created(kind, zone="a")
    assert failure_of(kind.update, old, checked(kind, zone="a", cores=8), Context()).partial is None
    inputs = checked(kind, zone="a", cores=8, note="done")
    state = failure_of(kind.update, old, inputs, Context()).partial.values
    assert (state["note"], state["cores"]) == ("done", 1)


def test_changing_an_input_is_pointed_out():
    class Meddling(Server):
        def create(self):
            self.zone = "elsewhere"
            return super().create()

    kind, logs = kind_of(Meddling), []
    record = kind.create(checked(kind, zone="a"), Context(log=lambda *log: logs.append(log)))
    assert record.values["zone"] == "a"
    assert [severity for severity, _ in logs] == ["warning"]


def test_without_read_a_refresh_keeps_the_state_and_an_import_is_refused():
    record = created(SERVER, zone="a")
    assert SERVER.read(*record, Context()) == record
    assert "no `read` method" in str(failure_of(SERVER.read, "id-1", None, Context()))


class Sleeper(provider.Resource):
    def create(self, ctx):
        self.id = "begun"
        ctx.info("sleeping")
        ctx.sleep(100)


class AsyncSleeper(provider.Resource):
    async def create(self, ctx):
        self.id = "begun"
        ctx.info("sleeping")
        await asyncio.sleep(100)


@pytest.mark.parametrize("cls", [Sleeper, AsyncSleeper])
def test_cancellation_ends_a_wait_keeps_the_id_and_starts_nothing_new(cls):
    session, kind = Session(), kind_of(cls)
    context = Context(session, log=lambda *_: threading.Thread(target=session.cancel).start())
    error = failure_of(kind.create, {}, context)
    assert (str(error), error.partial.id) == ("cancelled", "begun")
    assert failure_of(kind.create, {}, context).partial is None


@pytest.mark.parametrize("cls", [Sleeper, AsyncSleeper])
def test_a_timeout_ends_a_wait(cls):
    assert str(failure_of(kind_of(cls).create, {}, Context(timeout=0.05))) == "timed out"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"create": None}, "needs a `create` method"),
        ({"__annotations__": {"id": str}}, "cannot have a field called 'id'"),
        ({"__annotations__": {"data": bytes}}, "Bad.data has the type bytes"),
        ({"__annotations__": {"data": dict[int, str]}}, "keys must be str"),
        ({"__annotations__": {"data": "Missing"}}, "'Missing' is not defined"),
        ({"read": lambda self: None}, "must be a @classmethod"),
        ({"delete": lambda self, force: None}, "has the parameter 'force'"),
        ({"delete": lambda self, config: None}, "pass that class as `config=`"),
    ],
)
def test_a_class_that_cannot_be_served_is_refused_at_once(body, message):
    cls = type("Bad", (provider.Resource,), {"create": lambda self: "id", **body})
    with pytest.raises(provider.DefinitionError, match=message):
        kind_of(cls)
