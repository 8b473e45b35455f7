"""The messages of the LanguageRuntime service."""

# ruff: noqa: F403
from pulumi_like._protocol.generated import language as _language
from pulumi_like._protocol.generated.empty import *
from pulumi_like._protocol.generated.language import *
from pulumi_like._protocol.generated.plugin import *
from pulumi_like._protocol.generated.struct import *
from pulumi_like._protocol.methods import services_of

SERVICES = services_of(_language.DESCRIPTOR)
