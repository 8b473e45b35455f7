"""The messages of the ResourceProvider service."""

# ruff: noqa: F403
from pulumi_like._protocol.generated import provider as _provider
from pulumi_like._protocol.generated.common import *
from pulumi_like._protocol.generated.empty import *
from pulumi_like._protocol.generated.plugin import *
from pulumi_like._protocol.generated.provider import *
from pulumi_like._protocol.generated.struct import *
from pulumi_like._protocol.methods import services_of

SERVICES = services_of(_provider.DESCRIPTOR)
