"""The engine as a run's jobs see it: its answers, its features and its calls back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pulumi_like._protocol import pb
from pulumi_like._protocol.features import LEGACY_NAMES, upgrade_advice
from pulumi_like._runtime.connection import Connection, RpcError
from pulumi_like._runtime.core.cell import VALUE
from pulumi_like._runtime.core.job import Job, Jobs, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.rpc.callbacks import Callbacks
from pulumi_like._runtime.rpc.calls import Calls, explain_rpc_error
from pulumi_like._runtime.site import NOWHERE

if TYPE_CHECKING:
    from google.protobuf.message import Message


class Engine:
    def __init__(self, jobs: Jobs, connection: Connection, parallel: int) -> None:
        self._scheduler = jobs.scheduler
        self.connection = connection
        self.calls = Calls(jobs, connection, parallel)
        self.callbacks = Callbacks(jobs, self.calls, connection)
        self.features: frozenset[str] = frozenset()
        #: Whether the engine has GetDeploymentInfo, which came after CLI 3.220.
        self.has_deployment_info = False
        #: Settles when `features` is filled in. It starts when it is first waited for.
        self.connected = Job(jobs, self._ask_features(), "", NOWHERE, required=True)

    def ask(self, method: str, request: Message) -> Steps[Any]:
        """Make a call and wait for its response."""
        try:
            return (yield self.calls.send(method, request))[VALUE]
        except RpcError as error:
            raise explain_rpc_error(error, method) from None

    def connect(self) -> Steps[None]:
        """Wait for `features`. A thread does not need the loop for that."""
        if not self._scheduler.runs_elsewhere():
            yield self.connected
        elif not self.features:
            yield from self._ask_features()

    def _ask_features(self) -> Steps[None]:
        try:
            info = (yield self.calls.send("GetDeploymentInfo", pb.Empty()))[VALUE]
        except RpcError as error:
            if error.code != "UNIMPLEMENTED":
                raise explain_rpc_error(error, "GetDeploymentInfo") from None
            names = []
            for name, id_ in LEGACY_NAMES.items():
                answer = yield from self.ask("SupportsFeature", pb.SupportsFeatureRequest(id=id_))
                names += [name] if answer.hasSupport else []
        else:
            self.has_deployment_info = True
            known = info.DESCRIPTOR.fields_by_name["supportedFeatures"].enum_type.values_by_number
            names = [known[number].name for number in info.supportedFeatures if number in known]
        self.features = frozenset(name.removeprefix("RESOURCE_MONITOR_FEATURE_") for name in names)

    def require(self, feature: str, what: str) -> None:
        if feature not in self.features:
            raise ProgramError(upgrade_advice(what))
