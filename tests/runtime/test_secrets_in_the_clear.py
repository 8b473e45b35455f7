"""A secret that user code has had in the clear is still secret in the state and in the log."""

import base64
import html
import io
import json
import logging
import runpy
import shlex
import sys
import textwrap
import warnings
from contextlib import redirect_stdout
from urllib.parse import quote

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import pulumi_like as pulumi
from pulumi_like import Output, provider, testing
from pulumi_like._protocol.codec import decode_struct, decode_value
from pulumi_like._protocol.marker import marker
from pulumi_like._protocol.masking import MASK, Exposed
from pulumi_like._protocol.values import Secret, contains_secret, unwrap
from tests.runtime.harness import Group, Thing, echo, execute
from tests.support.docs import block

PASSWORD = "hunter2" + "-horse"


def run(program, secret=PASSWORD, **more):
    config = {"proj:pw": secret, "proj:db": json.dumps({"login": {"key": secret}})}
    return execute(program, config=config, secret_keys=frozenset(config), **more).succeeded()


def read():
    return pulumi.Config().require("pw")


def secret():
    return pulumi.Config().require_secret("pw")


def awaited(use):
    async def main():
        use(await secret().future())

    pulumi.run(main)


def stashed(use):
    box = {}
    secret().apply(lambda text: box.setdefault("pw", text)).apply(len)
    Thing("first").urn.apply(lambda _: use(box["pw"]))


WAYS = {
    "require": lambda use: use(read()),
    "require_object": lambda use: use(pulumi.Config().require_object("db")["login"]["key"]),
    "its JSON": lambda use: use(json.loads(pulumi.Config().get("db"))["login"]["key"]),
    "get_config": lambda use: use(pulumi.runtime.get_config("proj:pw")),
    "future": awaited,
    "a blocking invoke": lambda use: use(echo(secret())),
    "an apply": lambda use: secret().apply(use),
    "an apply on a structure": lambda use: (
        pulumi.Config().require_secret_object("db").apply(lambda db: [use(db["login"]["key"])])
    ),
    "an apply on several": lambda use: Output.all("a neighbour", secret()).apply(
        lambda both: use(both[1])
    ),
    "an apply on a text that holds it": lambda use: Output.concat("user:", secret()).apply(
        lambda text: use(text[5:])
    ),
    "an apply that keeps it": stashed,
}


@pytest.mark.parametrize("way", WAYS)
def test_what_holds_it_is_secret_and_its_neighbours_are_plain(way):
    def use(text):
        value = {"url": f"db://me:{text}@host", "other": "a neighbour", "list": [1, text]}
        Thing("a", value)
        Group("group").register_outputs({"value": value})
        pulumi.export("value", value)

    ran = run(lambda: WAYS[way](use))
    url = Secret(f"db://me:{PASSWORD}@host")
    sealed = {"url": url, "other": "a neighbour", "list": [1, Secret(PASSWORD)]}
    outputs = [decode_struct(each.outputs)["value"] for each in ran.sent("RegisterResourceOutputs")]
    assert [ran.values["a"], *outputs] == [sealed] * 3


def test_the_output_of_a_component_in_a_provider():
    class Login(pulumi.ComponentResource):
        url: Output[str]

        def __init__(self, name: str, opts: pulumi.ResourceOptions | None = None):
            super().__init__("lib:index:Login", name, None, opts)
            self.url = Output.from_input(f"db://me:{read()}@host")

    def program():
        login = pulumi.ComponentResource("lib:index:Login", "a", {"url": None}, remote=True)
        pulumi.export("url", login.url)

    library = provider.Provider("lib", components=[Login])
    stack = testing.run(program, providers=[library], secrets={"pw": PASSWORD})
    assert stack.outputs.secrets == {"url"}


@pytest.mark.parametrize("result", [None, "done"])
def test_an_apply_that_only_exports(result):
    def program():
        whole = pulumi.Config().require_secret_object("db")
        whole.apply(lambda db: pulumi.export("db", db) or result)

    assert run(program).exports == {"db": {"login": {"key": Secret(PASSWORD)}}}


def test_a_stack_references_details_and_a_functions_secret_result():
    async def main():
        details = await pulumi.StackReference("org/net/dev").get_output_details("pw")
        found = pulumi.runtime.invoke("test:index:get", {}).value
        return {"pw": details.secret_value, **found}

    stack = testing.run(
        lambda: pulumi.run(main),
        stack_references={"org/net/dev": {"pw": testing.Secret(PASSWORD)}},
        invokes={"test:index:get": {"token": testing.Secret("t0ken"), "region": "north"}},
    )
    assert stack.outputs.secrets == {"pw", "token"}


def test_a_blocking_invokes_result_is_secret_but_for_the_plain_arguments_that_it_repeats():
    def program():
        found = pulumi.runtime.invoke("test:index:hash", {"text": secret(), "kind": "bcrypt"})
        Thing("a", found.value)

    invokes = {"test:index:hash": {"digest": "abcdef", "kind": "bcrypt"}}
    inputs = testing.run(program, secrets={"pw": PASSWORD}, invokes=invokes).one(name="a").inputs
    assert inputs["value"].secrets == {"digest"}


def test_an_ordinary_apply_exposes_nothing_that_stands_beside_its_secret():
    def program():
        login = Output.all("db.example.com", secret()).apply(lambda both: [*both, "production"])
        script = login.apply(lambda parts: f"https://db.example.com/?key={parts[1]}").apply(quote)
        Thing("a", script).urn.apply(lambda _: Thing("b", ["https://db.example.com", "production"]))

    assert run(program).values["b"] == ["https://db.example.com", "production"]


@pytest.mark.parametrize(
    ("text", "held", "others"),
    [
        ("ab", ["ab", "pin=ab"], ["about", "cab"]),
        ("42", [42, 42.0, "42", "port 42"], [142, "142", True]),
        ("543210", [543210, "x543210"], [54321]),
        ("", [], ["", " ", 0]),
        ("pä55wörd", ["x pä55wörd", "\udcff pä55wörd"], ["pä55"]),
        (f"pg://me:{quote('p@ss/1', safe='')}@host", ["p@ss/1"], ["host", "pg://me"]),
        ('{"n": 7, "user": "root"}', [7, "7", "root@host"], ["10.7.0.0", "user"]),
    ],
)
def test_short_secrets_numbers_and_parts(text, held, others):
    def program():
        read()
        for index, value in enumerate(held + others):
            Thing(str(index), value)

    values = run(program, text).values
    expected = [*map(Secret, held), *others]
    assert [values[str(index)] for index in range(len(expected))] == expected


@given(st.lists(st.text("abc", min_size=4, max_size=20), min_size=1), st.text("ax", max_size=13))
def test_the_quick_search_finds_each_secret_at_any_offset(secrets, before):
    exposed = Exposed()
    exposed.add(secrets)
    assert all(exposed.may_be_in({"k": before + each}) for each in secrets)
    assert not exposed.may_be_in({"k": "x" * 40})


def test_a_text_that_was_sent_before_the_read_is_searched_again():
    def program():
        Output.secret("some other secret").apply(lambda _: None)
        Thing("a", PASSWORD).urn.apply(lambda _: Thing("b", read()))

    assert run(program).values == {"a": PASSWORD, "b": Secret(PASSWORD)}


def test_a_key_hides_its_map_and_a_text_its_asset():
    def program():
        archive = pulumi.AssetArchive({"env": pulumi.StringAsset(f"PW={read()}")})
        assets = [archive, pulumi.RemoteAsset(f"https://me:{read()}@host"), pulumi.StringAsset("a")]
        Thing("a", [{read(): 1}, *assets])

    kinds = [type(each) for each in run(program).values["a"]]
    assert kinds == [Secret, Secret, Secret, pulumi.StringAsset]


def test_unsecret_is_the_way_out_for_just_that_value():
    def program():
        text = read()
        Thing("a", [Output.unsecret(Output.from_input(text)), text, Output.unsecret(secret())])
        Thing("b", Output.unsecret(Output.from_input({"url": f"//{text}"})))

    values = run(program).values
    assert values == {"a": [PASSWORD, Secret(PASSWORD), PASSWORD], "b": {"url": f"//{PASSWORD}"}}


def test_unsecret_around_a_container_leaves_the_secret_in_it_secret_elsewhere():
    def program():
        text = read()
        first = Thing("a", Output.unsecret(Output.from_input({"pw": text})))
        Thing("b", text, depends_on=[first])

    assert run(program).values == {"a": {"pw": PASSWORD}, "b": Secret(PASSWORD)}


def test_a_generated_sdks_apply_is_not_the_programs_code(tmp_path):
    (tmp_path / "pulumi-plugin.json").write_text("{}")
    (tmp_path / "__init__.py").write_text("typed = lambda result: [result]")
    typed = runpy.run_path(str(tmp_path / "__init__.py"))["typed"]
    ran = run(lambda: Thing("b", PASSWORD, depends_on=[Thing("a", secret().apply(typed))]))
    assert ran.values == {"a": Secret([PASSWORD]), "b": PASSWORD}


def test_an_applys_error_may_hold_it():
    recovered = run(lambda: Thing("a", secret().apply(int).recover(str)), "s3cr3t!").values["a"]
    assert contains_secret(recovered)


@pytest.mark.parametrize("before", [10, 45, 50, 54])
def test_base64_that_is_wrapped_in_lines(before):
    ran = run(lambda: Thing("a", base64.encodebytes(("#" * before + read()).encode()).decode()))
    assert contains_secret(ran.values["a"])


@pytest.mark.parametrize(
    "escape",
    [shlex.quote, html.escape, lambda text: yaml.dump("*" + text), lambda text: repr('"' + text)],
)
def test_what_a_shell_markup_or_yaml_escapes(escape, capsys):
    def program():
        Thing("a", escape(read()))
        print(escape(read()))

    assert contains_secret(run(program, "Xk9'p&Lm<2$qRt7").values["a"])
    assert "qRt7" not in capsys.readouterr().out


def test_a_trigger_and_the_inputs_of_a_provider_a_read_and_a_remote_component():
    def program():
        pulumi.ProviderResource("test", "provider", {"login": json.dumps({"pw": read()})})
        pulumi.ComponentResource("test:index:Far", "far", {"a": Output.concat(read())}, remote=True)
        Thing("read", read(), id="old")
        Thing("a", replacement_trigger=[read()])

    ran = run(program)
    (looked_up,) = ran.sent("ReadResource")
    sent = [looked_up.properties, *(ran.registered[name].object for name in ("provider", "far"))]
    assert all(contains_secret(decode_struct(each)) for each in sent)
    assert decode_value(ran.registered["a"].replacement_trigger) == [Secret(PASSWORD)]


def test_an_input_is_secret_if_the_output_of_its_name_is():
    stack = testing.run(lambda: Thing("a", PASSWORD, additional_secret_outputs=["value", "other"]))
    assert stack.one(name="a").inputs.secrets == {"value"}
    assert PASSWORD not in json.dumps(stack.snapshot())


def test_the_official_mocks_see_plain_values():
    def program():
        Thing("a", read())
        Thing("b", "text", additional_secret_outputs=["value"])

    assert run(program, lenient=True).values == {"a": PASSWORD, "b": "text"}


def test_a_snapshot_keeps_a_value_that_is_also_a_field_of_a_secret_json_text():
    def program():
        Thing("a", Output.json_dumps({"engine": "postgres", "password": secret()}))
        Thing("b", "postgres")

    resources = testing.run(program, secrets={"pw": PASSWORD}).snapshot()["resources"]
    assert [each["inputs"]["value"] for each in resources if each["inputs"]] == [MASK, "postgres"]


def letter_by_letter(text):
    for letter in text:
        print(letter, end="", flush=True)


def with_extra(text):
    logger = logging.Logger("db")
    logger.addHandler(handler := logging.StreamHandler())
    handler.setFormatter(logging.Formatter("%(login)s"))
    logger.warning("", extra={"login": text})


def warned(text):
    with warnings.catch_warnings():
        warnings.simplefilter("always")
        warnings.showwarning = lambda message, *_: sys.stderr.write(f"{message}\n")
        warnings.warn(text, stacklevel=1)


@pytest.mark.parametrize(
    "say",
    [print, letter_by_letter, with_extra, warned, lambda t: sys.stdout.buffer.write(t.encode())],
)
@pytest.mark.parametrize(
    "whole", [PASSWORD, json.dumps({"a": [PASSWORD]}), f"pg://me:{PASSWORD}@host/db"]
)
def test_standard_output_and_error_are_masked(whole, say, capsys):
    run(lambda: Output.secret(whole).apply(lambda _: say(f"<{PASSWORD}> hunt")), "unrelated")
    assert "".join(capsys.readouterr()).strip() == f"<{MASK}> hunt"
    print(PASSWORD, end="")
    assert capsys.readouterr().out == PASSWORD


def test_extra_is_masked_for_every_handler(caplog):
    run(lambda: logging.getLogger("db").warning("", extra={"login": read(), "attempt": [1]}))
    assert (caplog.records[0].login, caplog.records[0].attempt) == (MASK, [1])


def test_the_text_of_an_output_is_printed_readably(capsys):
    ran = execute(lambda: (print(marker("an Output")), pulumi.log.info(marker("an Output"))))
    assert capsys.readouterr().out == "<an Output>\n"
    assert [log.message for log in ran.sent("Log")] == ["<an Output>"]


def test_what_a_provider_prints_is_masked(capsys):
    class Account(provider.Resource):
        password: str

        def create(self):
            print("creating", self.password)
            return "id"

    def program():
        pulumi.CustomResource("bank:index:Account", "a", {"password": Output.secret(PASSWORD)})

    testing.run(program, providers=[provider.Provider("bank", resources=[Account])])
    assert capsys.readouterr().out == f"creating {MASK}\n"


def test_the_guides_program(capsys):
    code = block("docs/secrets.md", "import pulumi_like")
    stack = testing.run(lambda: exec(code, {}), secrets={"password": PASSWORD})
    assert stack.one(name="login").inputs["input"].secrets == {"url"}
    assert capsys.readouterr().out == f"logging in with {MASK}\n"


def b64(text):
    return base64.b64encode(text.encode()).decode()


# These leave the secret as it is, and so can follow each other in any number.
AROUND = [
    lambda text: f"user:{text}",
    lambda text: text + "@db.example.com",
    lambda text: " ".join(["-p", text, "-v"]),
    lambda text: text.center(len(text) + 5, "*"),
    lambda text: textwrap.indent(f"#!/bin/sh\nPW={text}\n", "  "),
    lambda text: "{}{}".format(text, text),  # noqa: UP032
    lambda text: text.replace("user", "admin").strip(),
]
ENCODINGS = [str, repr, ascii, quote, b64, shlex.quote, lambda text: json.dumps({"key": text})]


@settings(max_examples=150)
@given(
    text=st.text('XYZ189/+"\\é$ ', min_size=5, max_size=24).map(lambda text: f"Q{text}q"),
    way=st.sampled_from(sorted(WAYS.keys() - {"an apply that keeps it"})),
    before=st.lists(st.sampled_from(AROUND), max_size=3),
    encode=st.sampled_from(ENCODINGS),
    after=st.lists(st.sampled_from(AROUND), max_size=2),
    cut=st.integers(0, 60),
)
def test_no_chain_of_string_operations_shows_a_secret(text, way, before, encode, after, cut):
    def through(value):
        for operation in (*before, encode, *after):
            value = operation(value)
        return value

    def use(clear):
        value = through(clear)
        Thing("a", {"text": value, "list": [value], "map": {value: 1}, "plain": through("other")})
        pulumi.export("text", value)
        pulumi.log.info(value)
        print(value[:cut], end="", flush=True)
        print(value[cut:])

    with redirect_stdout(io.StringIO()) as printed:
        ran = run(lambda: WAYS[way](use), text)
    value = through(text)
    assert unwrap(ran.values["a"])["text"] == value
    assert ran.exports == {"text": Secret(value)}
    assert ran.values["a"] == {
        "text": Secret(value),
        "list": [Secret(value)],
        "map": Secret({value: 1}),
        "plain": through("other"),
    }
    logged = ran.sent("Log")[-1].message
    assert MASK in logged and text not in logged
    assert printed.getvalue() == logged + "\n"


PRINTING = """
import atexit, os, subprocess, sys
import pulumi

def use(password):
    print("print", password)
    subprocess.run(["echo", "child", password], check=True)
    os.write(2, f"descriptor {password}\\n".encode())
    atexit.register(print, "at exit", password, end="")
    pulumi.CustomResource("echo:index:Thing", "b", {"value": f"x{password}"})

made = pulumi.CustomResource("echo:index:Thing", "a", {"value": "NOT-A-SETTING".lower()},
    pulumi.ResourceOptions(additional_secret_outputs=["value"]))
made.value.apply(use)
"""


def test_on_the_engine_a_program_and_its_children_show_no_secret(project):
    project.program(PRINTING)
    shown = project.up().output
    for way in ("print", "child", "descriptor", "at exit"):
        assert f"{way} {MASK}" in shown
    assert "not-a-setting" not in shown + project.state().text
