"""What the provider SDKs on this machine say about resource types and their inputs."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import pkgutil
import re
import sys

from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.urn import PROVIDER_PREFIX, STACK_TYPE, package_of
from pulumi_like._sdk.model import references
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.references import class_of
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import ANY, Record, Shape, is_record, record_of
from pulumi_like._sdk.values import selectors
from pulumi_like._sdk.values.names import FOREIGN, PartlyKnown

_BUILT_IN = (STACK_TYPE, "pulumi:pulumi:StackReference", "pulumi:index:Stash")
#: Components of published SDKs that are missing from their tables of types.
_WRITTEN_BY_HAND = (
    "kubernetes:helm.sh/v3:Chart",
    "kubernetes:kustomize:Directory",
    "kubernetes:yaml:ConfigFile",
    "kubernetes:yaml:ConfigGroup",
)
#: Published packages that are one letter away from another, such as `aws` and `gcp`.
_NEAR_OTHERS = ("awsx", "awx", "hcp", "kubernetesx")
_ANY_CRD = "pulumi_kubernetes.apiextensions:CustomResource"


def sdk_name(type_: str) -> str:
    """The name that the SDK of a type's package is imported by."""
    return "pulumi_" + package_of(type_).replace("-", "_")


def inputs_of(cls: type) -> Record | None:
    """The inputs of a generated resource class."""
    module = vars(sys.modules[cls.__module__])
    # `InitArgs` is used where `Args` is taken by the type that has the resource's name.
    for name in (f"{cls.__name__}InitArgs", f"{cls.__name__}Args"):
        if name in module and is_record(module[name]):
            return record_of(module[name])
    return None


def resource_tokens(package: str) -> list[str]:
    """The type tokens of a package's resources. Empty unless its SDK has been imported."""
    return [
        token
        for key, builders in references.modules.items()
        for builder in (builders if key.startswith(f"{package}:") else ())
        for token in getattr(builder, "mod_info", {}).get("classes", ())
    ]


def described_inputs(run: Run, node: Node) -> Record | None:
    shape = input_shape(run, node)
    return shape if isinstance(shape, Record) else None


def input_shape(run: Run, node: Node) -> Shape:
    """`look_up_shape`, once for each type."""
    if isinstance(node.input_shape, Record):
        return node.input_shape
    if node.type not in run.stack.described:
        run.stack.described[node.type] = look_up_shape(node)
    shape = run.stack.described[node.type]
    return shape or (FOREIGN if node.input_shape is None else ANY)


def look_up_shape(node: Node) -> Shape | None:
    """How a resource's inputs are named. An SDK that the program never used is imported."""
    if isinstance(node.input_shape, Record):
        return node.input_shape
    cls = class_of(node.type)
    if cls is None and (node.custom or node.input_shape is None or node.remote):
        import_sdk(sdk_name(node.type))
        cls = class_of(node.type)
    if cls is None and node.type.startswith("kubernetes:"):
        is_crd = _is_crd(node.type, resource_tokens("kubernetes"))
        usual = inputs_of(pkgutil.resolve_name(_ANY_CRD)) if is_crd else None
        return usual and PartlyKnown(usual)
    return inputs_of(cls) if cls else None


def inputs_named(selector: type | str) -> Record | None:
    """The inputs of the one type that a selector means, if it means only one."""
    token = vars(selector).get("pulumi_type") if isinstance(selector, type) else selector
    if token is None or "*" in token:
        return None
    import_sdk(sdk_name(token))
    fitting = (t for t in resource_tokens(package_of(token)) if selectors.selects(token, t, None))
    cls = class_of(next(fitting, token)) or selector
    return inputs_of(cls) if isinstance(cls, type) else None


def why_impossible(selector: type | str) -> str:
    """Why a token or a pattern cannot mean any provider's type, or nothing if it may.

    It may still mean a component, whose type is its author's choice. A package that has no SDK here
    may have any types, unless it is an installed one with one wrong letter.
    """
    if not isinstance(selector, str):
        return ""
    package = package_of(selector).lower().replace("_", "-")
    if ":" not in selector and re.match(r"[^*]*[./]", selector):
        return f'{selector!r} selects no type; begin it with a package, as in "aws:rds/*"'
    if selector.lower().startswith("pulumi:"):
        package = selector.rpartition(":")[2].lower()
        tokens = [*_BUILT_IN, PROVIDER_PREFIX + next(iter(_sdks_meant_by(package)), package)]
    else:
        import_sdk(sdk_name(f"{package}:"))
        if not (tokens := resource_tokens(package)):
            return _why_misspelt(selector, package)
        if _is_crd(selector, tokens):
            return ""
        tokens += _WRITTEN_BY_HAND
    if any(selectors.selects(selector, token, None) for token in tokens):
        return ""
    alike = tokens if "/" in selector else map(selectors.shortened, tokens)
    return f"{selector!r} selects no type of its provider{suggestion(selector, alike)}"


def _why_misspelt(selector: str, package: str) -> str:
    for sdk in _sdks_meant_by(package):
        import_sdk(sdk_name(meant := f"{sdk}:{selector.partition(':')[2]}"))
        if any(selectors.selects(meant, token, None) for token in resource_tokens(sdk)):
            return f"{selector!r} selects no type of an installed SDK; did you mean {meant!r}?"
    return ""


def _sdks_meant_by(package: str) -> list[str]:
    """The installed ones that are one letter away from a package that has none."""

    def variants(name: str) -> set[str]:
        return {name[:n] + name[n + 1 :] for n in range(len(name) + 1)}

    sdks = _installed_sdks(*sys.path)
    is_real = "*" in package or package in (*_NEAR_OTHERS, *sdks)
    return [] if is_real else [sdk for sdk in sdks if variants(sdk) & variants(package)]


@functools.lru_cache(1)
def _installed_sdks(*path: str) -> list[str]:
    import glob  # which a plain program does not load

    found = (each for folder in path for each in glob.glob("pulumi_*", root_dir=folder))
    return sorted(name.removeprefix("pulumi_").replace("_", "-") for name in found)


def _is_crd(selector: str, tokens: list[str]) -> bool:
    """Whether it may mean a Kubernetes custom resource, which the SDK's `tokens` do not list.

    The API group of one has a dot, and is none of the built-in groups.
    """
    package, _, rest = selector.partition(":")
    group = rest.partition(":")[0].partition("/")[0]
    if package != "kubernetes" or not tokens or not ("." in group or "*" in group):
        return False
    return not any(token.startswith(f"kubernetes:{group}/") for token in tokens)


def import_sdk(name: str) -> None:
    """Import a provider SDK by its module's name, if it is installed."""
    if name.isidentifier() and name not in sys.modules and importlib.util.find_spec(name):
        importlib.import_module(name)
