"""An Output in a condition: the run fails at that line if the answer was wrong, and only then."""

import dataclasses
import importlib.util
import pprint

import pytest

import pulumi_like as pulumi
from pulumi_like import Output
from pulumi_like._protocol import pb
from tests.runtime.harness import Thing, at, execute, starts_at


@dataclasses.dataclass
class Settings:
    stage: object


def branches(output):
    if output:  # here
        pass


def takes_a_default(output):
    Thing("b", output or "small")  # here


def filters(output):
    return any([output])  # here


def compares(output):
    return output == "prod"  # here


def compares_from_the_left(output):
    return [output] != ["prod"]  # here


def looks_in_a_list(output):
    return output in (None, "prod")  # here


def matches(output):
    match output:
        case "prod":  # here
            pass


def compares_dataclasses(output):
    return Settings(output) == Settings("prod")  # here


def compares_outputs(output):
    return Thing("other", "prod").value == output  # here


#: The code, a value for which it is told wrong, and one for which it is told right.
CASES = [
    (branches, False, True),
    (branches, [], [0]),
    (takes_a_default, None, "large"),
    (filters, 0, 1),
    (compares, "prod", "dev"),
    (compares_from_the_left, "prod", "dev"),
    (looks_in_a_list, None, "dev"),
    (matches, "prod", "dev"),
    (compares_dataclasses, "prod", "dev"),
    (compares_outputs, "prod", "dev"),
]


@pytest.mark.parametrize("make", [Output.secret, lambda value: Thing("a", value).value])
@pytest.mark.parametrize(("code", "wrong", "right"), CASES)
def test_only_a_wrong_answer_fails_the_run(code, wrong, right, make):
    ran = execute(lambda: code(make(wrong)))
    assert starts_at(ran.error(), at(code)) and "b" not in ran.registered
    assert execute(lambda: code(make(right))).succeeded().logs(pb.WARNING) == []


def test_a_value_that_is_there_stops_the_program_even_if_it_catches_the_error():
    def program():
        try:
            cidr = "0.0.0.0/0" if Output.secret(False) else "10.0.0.0/8"  # here
        except Exception:
            cidr = "::/0"
        Thing("firewall", cidr)

    ran = execute(program)
    assert starts_at(ran.error(), at(program)) and not ran.registered


def test_a_condition_in_a_template_is_reported_where_it_is_rendered():
    template = pytest.importorskip("jinja2").Template("{% if public %}open{% endif %}")

    def program():
        template.render(public=Thing("a", False).value)  # here

    assert starts_at(execute(program).error(), at(program))


def test_what_a_preview_does_not_know_is_not_judged():
    execute(lambda: branches(Thing("a").id.apply(lambda _: "")), dry_run=True).succeeded()


def test_a_condition_does_not_handle_the_outputs_error():
    assert (
        "ZeroDivisionError" in execute(lambda: branches(Thing("a", 0).value.apply(inverse))).error()
    )


def inverse(number):
    return 1 / number


def test_identity_and_other_peoples_questions_are_no_conditions():
    def program():
        output = Output.from_input("")
        assert output == output and output in [output] and output in {output}
        outputs = [Output.from_input(""), output]
        assert outputs.index(output) == 1
        outputs.remove(output)
        assert output is not None and pprint.pformat(output)

    execute(program).succeeded()


def load(folder, source):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "__init__.py").write_text(source + "\ndef ask(value):\n    return bool(value)\n")
    spec = importlib.util.spec_from_file_location("library", folder / "__init__.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.mark.parametrize(
    ("folder", "source", "generated", "refused"),
    [
        ("components", "", False, [False, None, ""]),
        ("site-packages/components", "from pulumi_like import Output", False, [False, None]),
        ("site-packages/components", "import pulumi_like", False, [False, None]),
        ("site-packages/templates", "", False, []),
        ("sdks/acme", "import pulumi_like", True, []),
    ],
)
def test_whose_conditions_count(tmp_path, folder, source, generated, refused):
    load(tmp_path / folder, "")
    if generated:
        (tmp_path / folder / "pulumi-plugin.json").write_text("{}")
    library = load(tmp_path / folder / "storage", source)
    for value in (False, None, ""):
        ran = execute(lambda value=value: library.ask(pulumi.Output.from_input(value)))
        assert bool(ran.problems) == (value in refused), value
