"""A preview's report as a person reads it: the resource tree, the outputs, then the problems."""

from __future__ import annotations

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, TextIO

from rich.console import Console
from rich.text import Text

from pulumi_like._cli.reports.findings import coverage, headline
from pulumi_like._cli.text import counted, printable
from pulumi_like._protocol import urn

#: A line as pieces of text, each with its style.
Line = list[tuple[str, str]]

_ONE_LINE = 72
_LONGEST_STRING = 200
_MARKERS = ("[secret]", "[unknown]")
_SEVERITY_STYLES = {"error": "bold red", "warning": "yellow"}
_INHERITED = ("providers", "protect", "retain_on_delete", "deleted_with")
_SET_BY_SDKS = (
    "version",
    "plugin_download_url",
    "aliases",
    "additional_secret_outputs",
    "replace_on_changes",
)
_UNICODE_GUIDES = ("├─ ", "└─ ", "│  ", "   ")
_ASCII_GUIDES = ("|- ", "`- ", "|  ", "   ")


def show(report: Mapping[str, Any], brief: bool = False) -> None:
    """Print the tree on standard output, and logs and problems on standard error.

    The `brief` form has one line for each resource.
    """
    lines: list[Line] = [[(report["project"], "bold"), (f", stack {report['stack']}", "")]]
    lines += _tree(report["resources"], report.get("from_sdks", {}), brief)
    if report["outputs"]:
        lines += [[], [("Outputs", "bold")]]
        lines += ([("  ", ""), *line] for line in _properties(report["outputs"]))
    _print(sys.stdout, [*lines, []])
    if messages := list(_messages(report)):
        _print(sys.stderr, [*messages, []])
    count = counted(len(report["resources"]), "resource")
    verdict = {
        "passed": (f"{count}.", "bold"),
        "failed": (f"Failed after {count}.", "bold red"),
        "undecided": (headline(report), "bold yellow"),
    }[report["verdict"]]
    judged: list[Line] = [[(coverage(report), "")]] if report["checks"] else []
    _print(sys.stdout, [*judged, [verdict, (f" {report['notice']}", "")]])


def show_messages(report: Mapping[str, Any]) -> None:
    """Print only the logs and problems, on standard error."""
    _print(sys.stderr, list(_messages(report)))


def _print(stream: TextIO, lines: list[Line]) -> None:
    console = Console(file=stream, soft_wrap=True, highlight=False)
    for line in lines:
        pieces = [(printable(text), style) for text, style in line]
        if console.is_terminal:
            console.print(Text.assemble(*pieces))
        else:
            print("".join(text for text, _ in pieces), file=stream)
    stream.flush()


def _tree(
    resources: list[dict[str, Any]], from_sdks: Mapping[str, list[str]], brief: bool
) -> Iterator[Line]:
    is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    branch, last_branch, trunk, gap = _UNICODE_GUIDES if is_unicode else _ASCII_GUIDES
    urns = {resource["urn"]: resource for resource in resources}
    namesakes = Counter(resource["name"] for resource in resources)
    children = defaultdict(list)
    for resource in resources:
        children[resource["parent"] if resource["parent"] in urns else None].append(resource)

    def below(parent: str | None, indent: str) -> list[tuple[dict[str, Any], str, bool]]:
        return [(each, indent, not i) for i, each in enumerate(reversed(children[parent]))]

    pending = below(None, "")  # Not recursion: a chain of parents can be thousands long.
    while pending:
        resource, indent, is_last = pending.pop()
        kind = "" if resource["kind"] == "custom" else f" ({resource['kind']})"
        guide = indent + (last_branch if is_last else branch)
        title = [(resource["name"], "bold"), (f"  {resource['type']}{kind}", "cyan")]
        yield [(guide, "dim"), *title, (_provider(resource), "magenta")]
        indent += gap if is_last else trunk
        guide = indent + (trunk if children[resource["urn"]] else gap)
        inherited = urns.get(resource["parent"], {}).get("options", {})
        options = _own_options(resource, inherited, from_sdks.get(resource["type"], []))
        for line in () if brief else _details(resource, options, namesakes):
            yield [(guide, "dim"), *line]
        pending += below(resource["urn"], indent)


def _provider(resource: Mapping[str, Any]) -> str:
    if resource["provider"]:
        return f"  via {_by_name(resource['provider'])}"
    is_served = resource["kind"] != "component" and not resource["type"].startswith("pulumi:")
    return "  via the default provider" if is_served else ""


def _own_options(
    resource: Mapping[str, Any], inherited: Mapping[str, Any], from_sdk: list[str]
) -> dict[str, Any]:
    """Without what its parent's lines have said, and what its SDK gives to all of its type."""

    def is_the_sdks(value: object) -> bool:
        return all(
            each in from_sdk for each in (value.values() if type(value) is dict else [value])
        )

    options = {}
    for name, value in resource["options"].items():
        if name in _SET_BY_SDKS and isinstance(value, list):
            value = [item for item in value if not (item and is_the_sdks(item))] or None
        elif name in _SET_BY_SDKS and is_the_sdks(value):
            continue
        if value is not None and not (name in _INHERITED and inherited.get(name) == value):
            options[name] = value
    return options


def _details(
    resource: Mapping[str, Any], options: Mapping[str, Any], namesakes: Mapping[str, int]
) -> Iterator[Line]:
    inputs = dict(resource["inputs"])
    if resource["type"].endswith(f"{inputs.get('apiVersion')}:{inputs.get('kind')}"):
        del inputs["apiVersion"], inputs["kind"]  # a Kubernetes type says them
    yield from _properties(inputs)
    for name, value in options.items():
        yield [(f"option {name}: ", "magenta"), (_inline(_by_name(value)), "")]
    if needed := list(map(urn.parse, resource["dependencies"])):
        names = (
            f"{each.name} ({each.type.rpartition(':')[2]})"
            if namesakes[each.name] > 1
            else each.name
            for each in needed
        )
        yield [("depends on: ", "magenta"), (", ".join(dict.fromkeys(names)), "")]
    for change in resource["changes"]:
        kind = "option " if change["kind"] == "option" else ""
        before, after = (
            "unset" if value is None else _inline(_by_name(value) if kind else value)
            for value in (change["before"], change["after"])
        )
        yield [
            (f"~ {kind}{change['path']}: ", "yellow"),
            (f"{before} -> {after}", ""),
            (f"  by {change['transform']} ({change['source']})", "dim"),
        ]


def _by_name(value: Any) -> Any:
    """An option with each URN in it shortened to the resource's name."""
    if isinstance(value, list):
        return list(map(_by_name, value))
    if isinstance(value, dict):
        return {key: _by_name(item) for key, item in value.items()}
    try:
        return urn.parse(value).name if isinstance(value, str) else value
    except ValueError:
        return value


def _properties(values: Mapping[str, Any], indent: str = "") -> Iterator[Line]:
    for name, value in values.items():
        text = _inline(value)
        if len(text) <= _ONE_LINE or not isinstance(value, dict | list):
            yield [(f"{indent}{name}: ", "green"), (text, "")]
            continue
        yield [(f"{indent}{name}:", "green")]
        if isinstance(value, list):
            value = {f"[{index}]": item for index, item in enumerate(value)}
        yield from _properties(value, indent + "  ")


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join([f"{key}: {_inline(item)}" for key, item in value.items()]) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    if value in _MARKERS:
        return str(value)
    if isinstance(value, str) and len(value) > _LONGEST_STRING:
        return f"{_inline(value[:_LONGEST_STRING])}... ({len(value):,} characters)"
    return json.dumps(value, ensure_ascii=False)


def _messages(report: Mapping[str, Any]) -> Iterator[Line]:
    notes = [{"severity": "note", "message": note, "urn": None} for note in report["notes"]]
    errors = [{"severity": "error", **error} for error in report["errors"]]
    for entry in (*notes, *report["logs"], *errors):
        first, *rest = entry["message"].expandtabs().splitlines() or [""]
        name = _by_name(entry["urn"])
        is_named = not name or urn.STACK_TYPE + "::" in entry["urn"] or repr(name) in first
        yield [
            (f"{entry['severity']}: ", _SEVERITY_STYLES.get(entry["severity"], "dim")),
            (first if is_named else f"{name}: {first}", ""),
        ]
        yield from ([(f"  {line}", "")] for line in rest)
