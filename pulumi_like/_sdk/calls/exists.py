"""Asking a provider whether a resource exists."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import encode_struct
from pulumi_like._protocol.values import UNKNOWN
from pulumi_like._runtime.core.cell import Result, union
from pulumi_like._runtime.core.job import Steps
from pulumi_like._sdk.calls.request import Request
from pulumi_like._sdk.model.annotations import Input, Inputs
from pulumi_like._sdk.model.options import ResourceOptions, by_key
from pulumi_like._sdk.model.output import Output, output_of
from pulumi_like._sdk.model.references import node_of, provider_among
from pulumi_like._sdk.model.run import PackageRef
from pulumi_like._sdk.resources import registration
from pulumi_like._sdk.values import dependencies

if TYPE_CHECKING:
    from pulumi_like._sdk.model.resource import Resource


def exists_resource(
    res: Resource | None,
    ty: str,
    id: Input[str],
    props: Inputs,
    opts: ResourceOptions | None,
    package_ref: PackageRef = None,
) -> Output[bool]:
    """Ask a provider whether a resource exists, without adding it to the stack.

    Args:
        res: A resource whose options, such as its provider, are the defaults for `opts`; or None.
        ty: The type token of the resource to look for.
        id: The provider's ID of that resource.
        props: Further properties that the provider needs to find it.
        opts: The provider or providers, parent, version and `depends_on` to use.
        package_ref: For a parameterized package, the result of `register_package`.

    Returns:
        An Output of whether the resource exists.
    """
    lookup = Request(ty, props, opts, None, package_ref, takes_defaults=res is None)
    package, listed = ty.partition(":")[0], by_key(lookup.options.get("providers", ()))
    if provider := lookup.options.get("provider") or listed.get(package):
        lookup.options["provider"] = provider
    if res is not None:
        lookup.options = node_of(res).options | lookup.options
    if "provider" not in lookup.options:
        owners = [node_of(each) for each in (lookup.options.get("parent"), res) if each is not None]
        inherited = {key: each for owner in owners for key, each in owner.providers.items()}
        if provider := provider_among({**inherited, **lookup.default_providers, **listed}, package):
            lookup.options["provider"] = provider

    def steps() -> Steps[Result]:
        arguments = lookup.arguments()
        yield from arguments.finish()
        id_, secret, sources = yield from registration.resolve_id(id)
        named = [lookup.options.get("depends_on"), lookup.default_dependencies]
        explicit = yield from dependencies.named_by(named)
        yield from dependencies.wait_for(explicit)
        request = pb.ExistsResourceRequest(type=ty, id=id_, **(yield from lookup.routing()))
        if "parent" in lookup.options:
            parent = node_of(lookup.options["parent"])
            yield parent.registered
            request.parent = parent.urn
        encode_struct(arguments.values, request.properties)
        response = yield from lookup.run.engine.ask("ExistsResource", request)
        value = UNKNOWN if response.unknown else response.exists
        return value, not response.unknown, secret, union(sources, tuple(explicit))

    return output_of(lookup.job(steps(), "look-up of"))
