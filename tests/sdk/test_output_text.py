"""The text of an Output can be printed and logged, and never reaches the engine."""

import base64
import contextlib
import gzip
import hashlib
import io
import json
import logging
import random
import re
import shlex
import shutil
import sys
import textwrap
import unicodedata
import urllib.parse
import warnings
from pathlib import Path

import pytest
import yaml

import pulumi_like as pulumi
from pulumi_like import Output
from pulumi_like._protocol import pb
from tests.runtime.harness import Group, Thing, at, echo, execute, starts_at


def b64(data):
    return base64.b64encode(data.encode() if isinstance(data, str) else data).decode()


def cleaned(text):
    return re.sub("[^a-z0-9]", "", text.lower())


def refused(ran):
    __tracebackhide__ = True
    message = ran.error()
    assert "Output" in message and "Output.format()" in message, message
    assert re.match(r"\S*(test_output_text|harness)\.py:", message), message
    assert set(ran.registered) <= {"source", "c"} and not ran.sent("Invoke")
    assert not ran.sent("RegisterResourceOutputs") and not ran.sent("ReadResource")
    return message


def written(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def printed(text):
    with open("printed", "w", encoding="utf-8") as file, contextlib.redirect_stdout(file):
        print(text)
    return pulumi.FileAsset("printed")


def packed(text, kind):
    written("site/config.yaml", yaml.dump(text))
    return pulumi.FileArchive(shutil.make_archive("site", kind, "site"))


def in_a_transform(value):
    def edit(args):
        return pulumi.ResourceTransformResult({"value": {"k": value}}, args.opts)

    Thing("c", {"k": 1}, transforms=[edit])


FORMS = {
    "f-string": lambda output: f"https://{output}/",
    "padded": lambda output: f"{output:>20}",
    "percent": lambda output: "%s" % output,  # noqa: UP031
    "repr in a list": lambda output: str([output]),
    "repr in base64": lambda output: b64(str({"id": output})),
    "key": lambda output: {f"{output}"[:4]: 1},
    "secret": lambda output: Output.secret(cleaned(f"{output}")),
    "base64": lambda output: b64(f"#!/bin/sh\necho {output}"),
    "hash": lambda output: hashlib.sha256(f"{output}".encode()).hexdigest(),
    "upper": lambda output: f"{output}".upper(),
    "start": lambda output: f"app-{output}"[:5],
    "end": lambda output: f"{output}"[-1:],
    "cleaned and cut": lambda output: cleaned(f"storage-{output}")[:13],
    "cut and cleaned": lambda output: cleaned(f"{output}"[:8]),
    "cleaned to capitals": lambda output: re.sub("[^A-Z0-9]", "_", f"{output}"),
    "json_dumps, then a hash": lambda output: Output.json_dumps([f"{output}"]).apply(
        lambda text: hashlib.md5(text.encode()).hexdigest()
    ),
    "printed to a file": lambda output: printed(f"server={output}"),
    "quoted": lambda output: urllib.parse.quote(f"{output}"),
    "JSON": lambda output: json.dumps({"id": output}, default=str),
    "hash of JSON": lambda output: hashlib.md5(json.dumps([f"{output}"]).encode()).hexdigest(),
    "YAML": lambda output: yaml.dump({"id": f"{output}"}),
    "YAML, gzip, base64": lambda output: b64(gzip.compress(yaml.dump(f"{output}").encode())),
    "base64 twice": lambda output: b64("data: " + b64(yaml.dump(f"{output}"))),
    "zip in base64": lambda output: b64(Path(packed(f"{output}", "zip").path).read_bytes()),
    "errors ignored": lambda output: b64(f"{output}".encode("ascii", "ignore")),
    "asset": lambda output: pulumi.AssetArchive({"f": pulumi.StringAsset(f"{output}")}),
    "file": lambda output: pulumi.FileAsset(written("run.sh", f"{output}")),
    "YAML file": lambda output: pulumi.FileAsset(written("a.yaml", yaml.dump(f"{output}"))),
    "folder": lambda output: pulumi.FileArchive(Path(written("d/a", cleaned(f"{output}"))).parent),
    "zip": lambda output: packed(f"{output}", "zip"),
    "tar.gz": lambda output: packed(f"{output}", "gztar"),
}
PLACES = {
    "input": lambda value: Thing("a", value),
    "apply": lambda value: Thing("a", Output.from_input(1).apply(lambda _: value)),
    "export": lambda value: pulumi.export("value", value),
    "argument": echo,
    "component's output": lambda value: Group("c").register_outputs({"value": value}),
    "transform": in_a_transform,
    "name": Thing,
    "export's name": lambda value: pulumi.export(value, 1),
    "import_": lambda value: Thing("a", import_=value),
    "id": lambda value: Thing("a", id=value),
    "alias": lambda value: Thing("a", aliases=[pulumi.Alias(name=value)]),
    "ignore_changes": lambda value: Thing("a", ignore_changes=[value]),
    "replacement_trigger": lambda value: Thing("a", replacement_trigger=value),
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("form", FORMS)
def test_no_form_of_it_is_sent(form):
    refused(execute(lambda: Thing("a", FORMS[form](Thing("source").id))))


@pytest.mark.parametrize("form", [str, cleaned])
@pytest.mark.parametrize("place", PLACES)
def test_it_is_sent_in_no_place(place, form):
    refused(execute(lambda: PLACES[place](form(f"{Thing('source').id}"))))


def test_a_template_library_does_not_hide_it():
    jinja2 = pytest.importorskip("jinja2")  # it comes with mkdocs, which not every environment has
    template = jinja2.Template("host={{ host | lower | e }}")
    refused(execute(lambda: Thing("a", b64(template.render(host=Thing("source").id)))))


def test_a_pattern_for_emoji_is_not_taken_for_it():
    def program():
        repr(Thing("source").id)
        Thing("a", pulumi.FileAsset(written("app.js", r"/\uD83E[\uDD20-\uDD27\uDD30\uDD33]/")))

    execute(program).succeeded()


def test_catching_the_error_does_not_save_the_run():
    def program():
        script = f"echo {Thing('source').id}"  # made
        try:
            data = base64.b64encode(script.encode()).decode()  # here
        except Exception:
            data = ""
        Thing("a", data)

    message = refused(execute(program))
    assert starts_at(message, at(program)) and at(program, "made") in message


BESIDE = {
    "list": lambda text, unknown: [text, unknown],
    "concat": lambda text, unknown: Output.concat(text, unknown),
    "format": lambda text, unknown: Output.format(text + "/{}", unknown),
    "json_dumps": lambda text, unknown: Output.json_dumps({"a": text, "b": unknown}),
    "secret": lambda text, unknown: Output.secret([text, unknown]),
    "all, apply": lambda text, unknown: Output.all(text, unknown).apply("".join).apply(b64),
}


@pytest.mark.parametrize("how", BESIDE)
def test_a_preview_finds_it_beside_an_unknown_value(how):
    def program(use):
        unknown = Thing("source").id
        use(BESIDE[how](f"{unknown}", unknown))

    refused(execute(lambda: program(lambda value: Thing("a", value)), dry_run=True))
    execute(lambda: program(lambda v: Output.all(v).apply(print)), dry_run=True).succeeded()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "latin-1"])
def test_printing_and_logging_it_is_a_warning(encoding, monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    handler, logger = logging.FileHandler("log", encoding=encoding), logging.Logger("deploy")
    logger.addHandler(handler)

    def program():
        monkeypatch.setattr(sys, "stdout", stream)
        output = Thing("source").id
        text = f"{output}"
        print(text, [output], json.dumps(text), flush=True)
        for arguments in ([text], ["%s", text], ["%s", output]):
            logger.warning(*arguments)
        pulumi.log.info(text)
        with pytest.warns(UserWarning):
            warnings.warn(text, stacklevel=1)
        Thing("a", [b64("fine 🤔"), pulumi.FileAsset("log")])

    with contextlib.closing(handler):
        ran = execute(program).succeeded()
    assert "turned into text" in ran.logs(pb.WARNING)[0] and "a" in ran.registered
    for shown in (stream.buffer.getvalue(), Path("log").read_bytes()):
        assert shown.decode(encoding).count("<Output, not its value, at ") == 3


def test_a_log_record_may_hold_it_anywhere():
    handler, logger = logging.FileHandler("log", encoding="utf-8"), logging.Logger("deploy")
    handler.setFormatter(logging.Formatter("%(id)s"))
    logger.addHandler(handler)
    with contextlib.closing(handler):
        execute(lambda: logger.error("", extra={"id": f"{Thing('a').id}"})).succeeded()
    assert Path("log").read_text().startswith("<Output, not its value, at ")


def test_other_encoding_errors_are_as_they_were():
    def program():
        print(Thing("a").id)
        with pytest.raises(UnicodeEncodeError):
            "\ud800".encode()
        with pytest.raises(UnicodeDecodeError):
            b"\xff".decode()
        assert json.dumps("é") == '"\\u00e9"'

    execute(program).succeeded()


#: Steps that keep all of the text.
WHOLE = [
    *(str.upper, str.lower, str.title, str.casefold, str.strip, shlex.quote, textwrap.dedent),
    lambda text: f"a {text}.example.com",
    lambda text: text.replace(" ", "-"),
    lambda text: "\n".join(text.splitlines()),
    lambda text: unicodedata.normalize("NFKD", text),
    lambda text: json.dumps({"key": text}),
]
#: Steps that lose some of it. Cleaning and escaping leave only the marker's word.
CUTS = [lambda text: text[:63], lambda text: text[:40], lambda text: text[-40:]]
CLEANERS = [
    cleaned,
    repr,
    yaml.dump,
    lambda text: re.sub(r"\W+", "_", text),
    lambda text: "".join(filter(str.isalnum, text)),
    lambda text: text.encode("ascii", "ignore").decode(),
]
ENCODERS = [b64, urllib.parse.quote_plus, lambda text: text.encode().hex()]


def chain(generator):
    """Everyday steps, in any order. A hash comes only where nothing has made the text encodable."""
    steps = generator.choices(WHOLE + CLEANERS, k=generator.randint(0, 3))
    if generator.random() < 0.5:
        steps.insert(generator.randint(0, len(steps)), generator.choice(CUTS))
    digest = [] if set(steps) & set(CLEANERS) else [lambda t: hashlib.sha1(t.encode()).hexdigest()]
    return [*steps, generator.choice([str, *ENCODERS, *digest])]


def test_no_chain_of_everyday_steps_gets_it_sent():
    generator = random.Random(23)
    for _ in range(300):
        steps = chain(generator)

        def program(source, steps=steps):
            text = f"{source()}"
            for step in steps:
                text = step(text)
            Thing("a", text)

        refused(execute(lambda: program(lambda: Thing("source").id)))
        execute(lambda: (print(Thing("b").id), program(lambda: "vpc-0a1b"))).succeeded()
