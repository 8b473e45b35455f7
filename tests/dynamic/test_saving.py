"""What is stored for a dynamic provider, and when two stored ones count as the same."""

import base64
import pickle
import sys
import zlib

import dill
import pytest

import pulumi_like as pulumi
from pulumi_like import compat, dynamic, testing
from pulumi_like.dynamic import _likeness, _pickling
from pulumi_like.dynamic._format import Stored
from pulumi_like.provider import ProviderError

SOURCE = """
import dataclasses, enum, json, re
from pulumi_like import dynamic

LIMIT = 3
STEPS = {"stop": 1, "start": 2}
PATTERN = re.compile("a+")

class Mode(str, enum.Enum):
    FAST = "fast"

@dataclasses.dataclass
class Settings:
    names: frozenset = frozenset({"a", "b", "c"})
    mode: Mode = Mode.FAST

class Limits:
    low: int = 1
    high: int = 2

def helper(text):
    return json.dumps(PATTERN.findall(text)[:LIMIT])

class Base(dynamic.ResourceProvider):
    @staticmethod
    def name():
        return "base"

class Provider(Base):
    def __init__(self):
        super().__init__()
        self.settings = Settings()
        self.plan = STEPS, Limits

    @property
    def label(self):
        return self.name()

    def create(self, props):
        return dynamic.CreateResult(helper(props["text"]), {"label": self.label})
"""


@pytest.fixture(autouse=True)
def _as_in_the_plugin(monkeypatch):
    monkeypatch.setattr(sys, "meta_path", sys.meta_path[:])
    with compat.installed():
        yield


def restored(source, filename="program.py"):
    names = {"__name__": "__main__"}
    exec(compile(source, filename, "exec"), names)
    return _pickling.restore(Stored.parse(dynamic.serialize_provider(names["Provider"]())))


def test_a_component_class_is_saved_without_what_wraps_its_methods():
    source = """if True:
        from pulumi_like import Component, ComponentResource

        class Site(ComponentResource):
            def __init__(self): ...
            label = staticmethod(lambda: "site")

        class Provider:
            def create(self, props): return Site.label()
        Site()
    """
    assert restored(source).create({}) == "site"


def test_a_restored_provider_has_its_code_and_data():
    result = restored(SOURCE).create({"text": "aa b a"})
    assert (result.id, result.outs) == ('["aa", "a"]', {"label": "base"})


def test_moving_code_is_no_change():
    assert _likeness.alike(restored(SOURCE), restored("\n\n# moved" + SOURCE, "elsewhere.py"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LIMIT = 3", "LIMIT = 4"),
        ('"stop": 1, "start": 2', '"start": 2, "stop": 1'),
        ("low: int = 1\n    high: int = 2", "high: int = 2\n    low: int = 1"),
        ("low: int", "low: float"),
        ("def helper(text):", "def helper(text):\n    'Run by its docstring.'"),
        ('"a+"', '"b+"'),
        ('"c"}', '"d"}'),
        ('"fast"', '"slow"'),
        ('"base"', '"other"'),
        ("[:LIMIT]", "[LIMIT:]"),
        ("self.name()", "self.name().upper()"),
    ],
)
def test_any_change_to_code_or_data_that_it_reaches_is_one(old, new):
    assert not _likeness.alike(restored(SOURCE), restored(SOURCE.replace(old, new)))


def stored_text(version, extras):
    trailer = b"\npylike-dynamic:%d\n%b" % (version, zlib.compress(extras))
    return base64.b64encode(pickle.dumps("payload") + trailer).decode()


def test_the_documented_layout_is_read_and_written():
    text = stored_text(1, b'{"modules": {"m.py": "X = 1"}, "python": "cpython-311"}')
    stored = Stored.parse(text)
    assert stored == Stored(pickle.dumps("payload"), 1, "cpython-311", {"m.py": "X = 1"})
    assert stored.text() == text
    assert pickle.loads(base64.b64decode(text)) == "payload"  # as the official SDK reads it


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (stored_text(2, b"anything"), "saved in format 2.*Upgrade"),
        (stored_text(1, b'{"modules": {}, "python": "cpython-39"}'), "saved by cpython-39"),
        (stored_text(1, b"[]"), "not a saved provider"),
        ("not base64!", "not a saved provider"),
    ],
)
def test_what_cannot_be_restored_says_why(text, message):
    with pytest.raises(ProviderError, match=message):
        _pickling.restore(Stored.parse(text))


def test_only_the_projects_modules_that_the_provider_needs_are_saved(tmp_path):
    files = {
        "Pulumi.yaml": "name: p\nruntime: pylike",
        "__main__.py": (
            "import unrelated\nfrom pulumi import dynamic\nfrom pkg.notes import Notes\n"
            "class Note(dynamic.Resource, module='m', name='Note'): pass\n"
            "Note(Notes(), 'note', {})"
        ),
        "unrelated.py": "",
        "pkg/__init__.py": "",
        "pkg/late.py": "import json",
        "pkg/notes.py": "class Notes:\n def create(self, props):\n  from . import late",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    note = testing.run(tmp_path).one("pulumi-python:dynamic/m:Note")
    assert note.inputs.is_secret("__provider")
    saved = Stored.parse(note.inputs["__provider"]).modules
    assert saved == {name: text for name, text in files.items() if name.startswith("pkg/")}


def test_a_fault_of_dill_is_not_blamed_on_the_provider(monkeypatch):
    monkeypatch.setattr(dill._dill, "logger", None)
    with pytest.raises(pulumi.RunError, match=r"dill \S+, which saves .* failed on Python 3"):
        testing.run(lambda: dynamic.Resource(dynamic.ResourceProvider(), "x", {}))


def test_an_import_in_a_unit_test_calls_no_function():
    options = pulumi.ResourceOptions(import_="old")
    stack = testing.run(lambda: dynamic.Resource(dynamic.ResourceProvider(), "x", {}, options))
    assert (stack.one("pulumi-python:dynamic:Resource").id, stack.invokes) == ("old", [])


def test_a_provider_that_holds_a_resource_is_refused():
    def program():
        holder = dynamic.ResourceProvider()
        holder.bucket = pulumi.CustomResource("k:index:Bucket", "bucket")
        dynamic.Resource(holder, "x", {})

    with pytest.raises(pulumi.RunError, match=r"cannot be saved .* holds the resource .*bucket"):
        testing.run(program)


def test_a_provider_is_saved_alike_before_and_after_its_input_type_is_used():
    source = """
import pulumi

@pulumi.input_type
class Args:
    first_name: pulumi.Input[str] = pulumi.property("firstName")

class Provider(pulumi.dynamic.ResourceProvider):
    def create(self, props):
        return pulumi.dynamic.CreateResult(Args(**props).first_name)
"""
    names = {"__name__": "__main__"}
    exec(source, names)
    before = dynamic.serialize_provider(names["Provider"]())
    testing.run(lambda: pulumi.CustomResource("a:b:C", "c", names["Args"](first_name="q")))
    after = dynamic.serialize_provider(names["Provider"]())
    assert after == before
    assert _pickling.restore(Stored.parse(after)).create({"first_name": "z"}).id == "z"
