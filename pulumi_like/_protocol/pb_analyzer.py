"""The messages of the Analyzer service, which policy packs serve."""

# ruff: noqa: F403
from pulumi_like._protocol.generated import analyzer as _analyzer
from pulumi_like._protocol.generated.analyzer import *
from pulumi_like._protocol.generated.empty import *
from pulumi_like._protocol.generated.plugin import *
from pulumi_like._protocol.generated.struct import *
from pulumi_like._protocol.methods import services_of

SERVICES = services_of(_analyzer.DESCRIPTOR)
