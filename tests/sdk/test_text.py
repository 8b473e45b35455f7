"""Building text from Outputs: `+`, the methods of `str`, `lift` and t-strings."""

import base64
import dataclasses
import functools
import json
import sys
from collections import defaultdict
from types import MappingProxyType, SimpleNamespace

import pytest
import yaml

import pulumi_like as pulumi
from pulumi_like import Output, lift
from pulumi_like._protocol.values import UNKNOWN, Secret
from tests.sdk.harness import error_of, names, run, thing, value_of

out = Output.from_input


@pytest.mark.parametrize(
    "build",
    [
        lambda text: text + "/*",
        lambda text: "<" + text + text,
        lambda text: text.split(":")[1].upper().replace("B", text),
        lambda text: text.removeprefix("a").split(sep=":", maxsplit=1),
        lambda text: text.join(["1", text]),
        lambda text: text.join(each for each in ["1", text]).encode().decode(),
        lambda text: ["x"] + text.split(":"),  # noqa: RUF005
        lambda text: text.count(":") + 1,
        lambda text: (text + "{}{n}").format(text, n=2),
        lambda text: (text + "{n}").format(n=text),
        lambda text: (text + "{}").format('{"json": 1}'),
    ],
)
def test_an_output_gives_what_its_text_would(build):
    assert value_of(lambda: build(out("a:b:c"))) == build("a:b:c")


def test_fields_are_not_hidden_and_other_outputs_are_not_callable():
    def program():
        value = out({"title": "t", "count": 2, "name": "n"})
        assert not callable(value) and not callable(value.name) and not callable(value.title + "")
        return [value.title, value.count, value.count(), value.title(thing("ignored").id)]

    assert value_of(program, dry_run=True) == ["t", 2, 2, "t"]  # as a library would call them


def test_format_on_an_instance_keeps_the_official_meaning_or_is_refused():
    def program():
        new, template = thing("new").id, out("{}!")
        texts = [new.format("{}!", 1), Output.secret('{"a": 1}').format(template, 2)]
        thing("user", {"texts": [*texts, new.format(format_string="{n}!", n=3)]})

    for preview in (True, False):
        seen = run(program, dry_run=preview)
        assert seen.inputs("user") == {"texts": ["1!", "2!", "3!"]}
        assert not seen.sent("user").dependencies
    for both_or_neither in ("{}", "text"):
        error = error_of(lambda t=both_or_neither: out(t).format(t, 1))
        assert "write Output.format(template, ...)" in error


BUILDERS = [
    lambda a, b: a + b,
    lambda a, b: out("").join([a, b]),
    lambda a, b: lift("".join)(each for each in (a, b)),
    lambda a, b: lift("{a}{none}{b}".format_map)(defaultdict(str, a=a, b=b)),
    lambda a, b: (a + "{}").format(b),
    lambda a, b: lift("{x[0]}{y}".format)(x=[a], y=b),
]
if sys.version_info >= (3, 14):
    BUILDERS += [
        eval("lambda a, b: t'{a}{b}'"),
        eval("lambda a, b: Output.concat(t'{t\"{a}\"}', b)"),
    ]


@pytest.mark.parametrize("build", BUILDERS)
def test_secrecy_dependencies_and_unknowns_carry_over(build):
    def program():
        thing("user", {"text": build(thing("a").id, Output.secret("hunter22"))})

    seen = run(program)
    assert seen.inputs("user") == {"text": Secret("a-idhunter22")}
    assert names(seen.sent("user").propertyDependencies["text"].urns) == ["a"]
    assert run(program, dry_run=True).inputs("user") == {"text": Secret(UNKNOWN)}


@pytest.mark.skipif(sys.version_info < (3, 14), reason="needs t-strings")
def test_a_t_string_formats_as_an_f_string():
    text = "'{{{n:03d}}} {s!r:>5} {[s]}'"
    expected = eval(f"f{text}", {"n": 7, "s": "x"})
    assert value_of(lambda: eval(f"t{text}", {"n": out(7), "s": out("x")})) == expected
    assert value_of(lambda: out(1).apply(eval("lambda n: t'{n}'"))) == "1"


@dataclasses.dataclass(frozen=True, slots=True)
class Database:
    password: object


def test_lift_finds_outputs_at_any_depth_and_changes_no_argument():
    def render(data, *, more):
        texts = [data["a"][0].password, more.b["c"].password, *more.d, *more.e]
        return base64.b64encode(" ".join(texts).encode()).decode()

    def program():
        database = Database(Output.secret("hunter22"))
        more = SimpleNamespace(b=MappingProxyType({"c": database}), d={out("s")})
        more.e = {"k": out("v")}.values()
        pulumi.export("it", lift(render)({"a": (database,)}, more=more))
        pulumi.export("same", out(1).apply(lambda _: isinstance(database.password, Output)))

    exports = run(program).exports
    assert base64.b64decode(exports["it"].value) == b"hunter22 hunter22 s v"
    assert exports["same"] is True


@pytest.mark.needs(packages=["pydantic"])
def test_lift_opens_a_pydantic_model():
    import pydantic

    class Model(pydantic.BaseModel, frozen=True):
        name: Output[str]

    assert value_of(lambda: lift(lambda m: m.name.upper())(Model(name=out("a")))) == "A"


def test_lift_dumps_yaml_exactly():
    tricky = 'a: "b"\n- c'
    text = value_of(lambda: lift(yaml.safe_dump)({"k": [out(tricky), out(1)]}))
    assert yaml.safe_load(text) == {"k": [tricky, 1]}


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        (lambda x: json.dumps({"a": x}), "Output.json_dumps"),
        (lambda x: json.dumps({"a": x.title}), "Output.json_dumps"),
        (lambda x: json.dumps({x: 1}), "Output.json_dumps"),
        (lambda x: yaml.dump({"a": x}), "lift(yaml.dump)"),
        (lambda x: yaml.safe_dump({"a": x}), "lift(yaml.safe_dump)"),
        (lambda x: ",".join(["a", x]), 'lift(",".join)'),
        (lambda x: ",".join(x), 'lift(",".join)'),
        (lambda x: x + 1, "can only concatenate"),
    ],
)
def test_a_mistake_names_its_line_and_the_remedy(mistake, remedy):
    error = error_of(lambda: thing("t", {"x": mistake(out("a"))}))
    assert remedy in error
    assert f"test_text.py:{mistake.__code__.co_firstlineno}:" in error.splitlines()[0]


def test_a_secret_that_a_lifted_function_lets_out_stays_secret_and_its_neighbours_plain():
    def declare(database, user):
        thing("inner", {"url": f"{user}:{database.password}", "user": user})
        pulumi.log.warn(f"{user} has {database.password}")

    seen = run(lambda: lift(declare)(Database(Output.secret("hunter22")), "administrator"))
    assert seen.inputs("inner") == {
        "url": Secret("administrator:hunter22"),
        "user": "administrator",
    }
    assert seen.warnings == ["administrator has [secret]"]


def test_lift_takes_its_arguments_as_they_are_at_the_call():
    def program():
        names, results = [], []
        for name in "ab":
            names.append(name)
            results.append(lift("".join)(names))
        return results

    assert value_of(program) == ["a", "ab"]


def test_a_preview_refuses_an_outputs_text_that_is_lifted_beside_an_unknown_value():
    def program():
        thing("user", {"x": lift(str.__add__)(f"{out('a')}", thing("new").id)})

    assert "an Output turned into text" in error_of(program, dry_run=True)


def test_a_secret_that_is_handed_to_one_of_the_sdks_own_functions_stays_secret():
    def program():
        lift(pulumi.export)("lifted", Output.secret("hunter22"))
        Output.secret("hunter33").apply(functools.partial(pulumi.export, "applied"))

    assert run(program).exports == {"lifted": Secret("hunter22"), "applied": Secret("hunter33")}
