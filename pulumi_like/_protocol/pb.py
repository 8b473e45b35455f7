"""The messages of the ResourceMonitor, Engine and Callbacks services."""

# ruff: noqa: F403
from pulumi_like._protocol.generated import callbacks as _callbacks
from pulumi_like._protocol.generated import engine as _engine
from pulumi_like._protocol.generated import monitor as _monitor
from pulumi_like._protocol.generated.callbacks import *
from pulumi_like._protocol.generated.common import *
from pulumi_like._protocol.generated.empty import *
from pulumi_like._protocol.generated.engine import *
from pulumi_like._protocol.generated.monitor import *
from pulumi_like._protocol.generated.struct import *
from pulumi_like._protocol.methods import services_of

SERVICES = services_of(_callbacks.DESCRIPTOR, _engine.DESCRIPTOR, _monitor.DESCRIPTOR)
