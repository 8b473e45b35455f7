"""Pointing out the tokens and patterns in rules that can never select anything."""

from __future__ import annotations

from collections.abc import Iterable

from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.urn import package_of
from pulumi_like._runtime.site import Site
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.values import selectors
from pulumi_like._sdk.values.sdk_lookup import import_sdk, resource_tokens, sdk_name


class UsedSelectors:
    """The tokens and patterns that one run's rules select by, with where each is first used."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.sites: dict[str, Site] = {}

    def note(self, selection: Iterable[type | str], site: Site) -> None:
        for selector in selection:
            if isinstance(selector, str):
                self.sites.setdefault(selector, site)

    def point_out_misspelt(self) -> None:
        """Warn of each that fits neither a resource of the stack nor a type of its package's SDK.

        Call it at the end: a component's type may begin with any package's name.
        """
        declared = {node.type for node in self._run.nodes.values()}
        for selector, site in self.sites.items():
            if selector.startswith("pulumi:") or _selects_any(selector, declared):
                continue
            import_sdk(sdk_name(selector))
            tokens = resource_tokens(package_of(selector))
            if tokens and not _selects_any(selector, tokens) and not _is_crd(selector, tokens):
                alike = tokens if "/" in selector else map(selectors.shortened, tokens)
                hint = suggestion(selector, alike)
                self._run.report.warn(f"{selector!r} selects no type of its provider{hint}", site)


def _selects_any(selector: str, tokens: Iterable[str]) -> bool:
    return any(selectors.selects(selector, token, None) for token in tokens)


def _is_crd(selector: str, tokens: Iterable[str]) -> bool:
    """Whether it may mean a Kubernetes custom resource, which no SDK lists.

    The API group of one has a dot, and is none of the built-in groups.
    """
    package, _, rest = selector.partition(":")
    group = rest.partition(":")[0].partition("/")[0]
    is_built_in = any(token.startswith(f"kubernetes:{group}/") for token in tokens)
    return package == "kubernetes" and ("." in group or "*" in group) and not is_built_in
