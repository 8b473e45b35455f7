"""What is installed in an environment, read from its files alone."""

from __future__ import annotations

import base64
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from pulumi_like import _system
from pulumi_like._host.errors import HostError
from pulumi_like._protocol import pb_language

MANIFEST = "pulumi-plugin.json"

_PEP_440 = re.compile(r"(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:\.?(a|b|rc|dev|post)(\d+))?(\+.+)?")
_STAGES = {"a": "-alpha.", "b": "-beta.", "rc": "-rc.", "dev": "-dev.", "post": "+post."}


def required_packages(paths: Iterable[str]) -> list[pb_language.PackageDependency]:
    """The providers whose SDKs are importable from `paths`."""
    manifests: dict[str, Path] = {}
    for path in paths:
        for manifest in manifests_in(path):
            manifests.setdefault(manifest.parent.name, manifest)
    packages = (_package(manifest) for _, manifest in sorted(manifests.items()))
    return [package for package in packages if package is not None]


def manifests_in(folder: str) -> Iterator[Path]:
    """The manifest of each provider SDK in a folder, or installed there as editable."""
    try:
        names = os.listdir(folder)
    except OSError:
        return
    for name in names:
        if name.endswith(".dist-info"):
            yield from _editable_manifests(os.path.join(folder, name, "direct_url.json"))
        elif "." not in name and os.path.isfile(path := os.path.join(folder, name, MANIFEST)):
            yield Path(path)


def _editable_manifests(record: str) -> Iterable[Path]:
    try:
        with open(record, "rb") as file:
            origin = json.load(file)
        if origin["dir_info"]["editable"]:
            return Path(_system.path_of(origin["url"])).glob(f"*/{MANIFEST}")
    except (OSError, ValueError, KeyError):
        pass
    return ()


def _package(manifest: Path) -> pb_language.PackageDependency | None:
    try:
        facts = json.loads(manifest.read_bytes())
        if not facts.get("resource"):
            return None
        return pb_language.PackageDependency(
            kind="resource",
            name=facts.get("name") or manifest.parent.name.removeprefix("pulumi_"),
            version=facts.get("version") or _distribution_version(manifest.parent),
            server=facts.get("server", ""),
            parameterization=_parameterization(facts.get("parameterization")),
            extension=_parameterization(facts.get("extensionParameterization")),
        )
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise HostError(f"{manifest} is damaged ({error}). Reinstall its package.") from None


def _parameterization(
    facts: Mapping[str, str] | None,
) -> pb_language.PackageParameterization | None:
    if not facts:
        return None
    return pb_language.PackageParameterization(
        name=facts["name"],
        version=facts["version"],
        value=base64.b64decode(facts.get("value") or ""),
    )


def _distribution_version(package: Path) -> str:
    """The installed version of a package as semver, or nothing, which means any."""
    from importlib.metadata import distributions

    for distribution in distributions(name=package.name, path=[str(package.parent)]):
        return semver(distribution.version)
    return ""


def semver(version: str) -> str:
    """A Python package's version as the engine spells it, or nothing if it cannot."""
    match = _PEP_440.fullmatch(version)
    if match is None:
        return ""
    major, minor, patch, stage, number, local = match.groups()
    suffix = f"{_STAGES[stage]}{number}" if stage else ""
    if local and "+" not in suffix:
        suffix += local
    return f"{int(major)}.{int(minor or 0)}.{int(patch or 0)}{suffix}"


def dependencies(paths: Iterable[str], *, transitive: bool) -> dict[str, str]:
    """Installed versions by name. Unless `transitive`, only of what nothing else requires."""
    from importlib.metadata import distributions

    versions: dict[str, tuple[str, str]] = {}
    required: set[str] = set()
    for distribution in distributions(path=list(paths)):
        for name in distribution.metadata.get_all("Name", []):
            versions.setdefault(canonical(name), (name, distribution.version))
        always = (line for line in distribution.requires or () if "extra" not in line)
        required.update(canonical(re.split(r"[^\w.-]", line)[0]) for line in always)
    return dict(
        found
        for key, found in sorted(versions.items())
        if transitive or key not in required or key.startswith("pulumi")
    )


def canonical(name: str) -> str:
    """A distribution's name in the spelling by which installers compare it."""
    return re.sub(r"[-_.]+", "-", name).lower()
