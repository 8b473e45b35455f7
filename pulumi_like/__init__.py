"""A Python SDK for the Pulumi engine, with the same names as the official one.

This program adds a tag to every resource that it goes on to declare:

    import pulumi_like as pulumi

    def tag(args):
        args.props["tags"] = {**args.props.get("tags", {}), "team": "payments"}

    pulumi.register_stack_transform(tag)
"""

from pulumi_like._version import __version__ as __version__

TYPE_CHECKING = False  # as `typing` has it, without the cost of importing that

if TYPE_CHECKING:
    from pulumi_like._api import *  # noqa: F403
else:
    # The SDK loads when one of its names is first used. The language host, the command line and
    # Terraform plugins live in this package too, start often, and mostly need none of it.
    _SUBPACKAGES = (
        "automation",
        "compat",
        "dynamic",
        "policy",
        "provider",
        "terraform",
        "testing",
        "transforms",
    )

    def __getattr__(name):
        from importlib import import_module

        if name in _SUBPACKAGES:
            return import_module(f"{__name__}.{name}")
        if name == "__all__" or not name.startswith("_"):
            api = import_module(f"{__name__}._api")
            loaded = {*api.__all__, "__all__"} - api.ON_DEMAND.keys()
            globals().update({each: getattr(api, each) for each in loaded})
            if module := api.ON_DEMAND.get(name):
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return [*__getattr__("__all__"), *_SUBPACKAGES, "__version__"]


del TYPE_CHECKING
