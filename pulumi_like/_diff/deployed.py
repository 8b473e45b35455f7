"""The cloud of `pulumi-like diff`, in which the old side's resources exist already.

Both sides run as previews, so that code which a program keeps for real deployments never runs. On
the old side every resource still gets an ID and outputs, as though it had been deployed. On the new
side a resource gets those that it had, unless it is created or replaced: then they are unknown, as
they are in `pulumi preview`.
"""

from __future__ import annotations

from pulumi_like._diff.listing import Entry, Listing
from pulumi_like._diff.runs import entry_of
from pulumi_like._diff.schemas import Schemas
from pulumi_like._diff.verdicts import Comparison, Judge
from pulumi_like._monitor.clouds.iam import POLICY_DOCUMENT
from pulumi_like._monitor.clouds.mocked_cloud import MockedCloud
from pulumi_like._monitor.clouds.mocks import MockTables
from pulumi_like._monitor.clouds.placeholders import OtherPlaceholders, Placeholders
from pulumi_like._monitor.engine.cloud import FunctionRequest, ProviderAnswer, Registration
from pulumi_like._monitor.results.forms import DeclaredClasses, Form
from pulumi_like._protocol import urn as urns
from pulumi_like._sdk.model.references import class_of
from pulumi_like._sdk.running.settings import Settings


class DeployedCloud(MockedCloud):
    def __init__(
        self,
        settings: Settings,
        mocks: MockTables,
        declared: DeclaredClasses,
        *,
        before: Listing | None,
        schemas: Schemas,
        is_probe: bool,
        ids_only: bool,
    ) -> None:
        """`before` is None for the run of the old side itself.

        With `ids_only`, computed outputs are unknown, for a program that fails on placeholders.
        """
        super().__init__(settings, mocks, declared)
        self._before, self._is_probe = before, is_probe
        self._ids_only = ids_only
        self._so_far = Listing("run", saw_state=True)
        self._judge = Judge(before or Listing("run"), self._so_far, schemas)
        #: Whether anything was made up that a real cloud would have been asked.
        self.has_guessed = False

    def _verdict(self, resource: Registration) -> Comparison:
        verdicts = self._judge.verdicts
        return verdicts.get(resource.urn) or self._judge.add(entry_of(resource, outline=True))

    def observe(self, resource: Registration) -> None:
        if self._before is not None and resource.type != urns.STACK_TYPE:
            self._verdict(resource)

    def is_deployed(self, resource: Registration) -> bool:
        verdict = self._judge.verdicts.get(resource.urn)
        return self._before is None or (verdict is not None and not verdict.is_new)

    async def _created(self, resource: Registration) -> ProviderAnswer:
        if self._before is None:
            return await self._made_up_state(resource, resource.name)
        verdict = self._verdict(resource)
        old = verdict.old
        if verdict.is_new or old is None:
            return await super()._created(resource)
        if old.outputs is None:
            return await self._made_up_state(resource, old.name)
        outputs = dict(old.outputs)
        if verdict.differences:
            inputs = resource.inputs
            changed = {str(each.path[0]) for each in verdict.differences}
            if self._before.origin == "run":  # as its own run would have, mocks included
                fresh = (await self._made_up_state(resource, old.name)).outputs
                inputs = inputs if fresh is None else fresh
            outputs |= {key: inputs.get(key) for key in changed}
        return ProviderAnswer(old.id, outputs)

    async def _made_up_state(self, resource: Registration, name: str) -> ProviderAnswer:
        state = await self._state(resource, unknown=self._ids_only, name=name)
        return state._replace(id=state.id or resource.id or f"{name}-id")

    async def read(self, resource: Registration) -> ProviderAnswer:
        old = self._verdict(resource).old if self._before is not None else None
        is_reference = resource.type == urns.STACK_REFERENCE
        is_mocked = is_reference and self._tables["stack_references"].entries
        if self._is_real(old) and old is not None and old.id == resource.id and not is_mocked:
            return ProviderAnswer(old.id, old.outputs)
        return await super().read(resource)

    def _is_real(self, old: Entry | None) -> bool:
        return old is not None and self._before is not None and self._before.origin == "state"

    def find(self, urn: str) -> ProviderAnswer | None:
        """A remote component's outputs may refer to its children, which an old run made up."""
        old = self._before.entries.get(urn) if self._before else None
        if old and old.outputs:
            return ProviderAnswer(old.id, old.outputs)
        if self._before and self._before.origin != "state":
            parsed = urns.parse(urn)
            self._refer(Form("resource", cls=class_of(parsed.type)), parsed.name)
        return super().find(urn)

    def _placeholders(self, subject: Registration | FunctionRequest, unknown: bool) -> Placeholders:
        if isinstance(subject, FunctionRequest):
            is_guess, is_mocked = subject.token != POLICY_DOCUMENT, subject.mocked
        else:
            is_guess, is_mocked = subject.kind == "read", bool(self._matching("outputs", subject))
        self.has_guessed |= is_guess
        kind = OtherPlaceholders if is_guess and self._is_probe else Placeholders
        return kind(self._refer, unknown, fills_optional=is_guess and not is_mocked)

    async def exists(self, type_: str, id_: str, provider: str) -> bool:
        if self._matching("exists", type_):
            return await super().exists(type_, id_, provider)
        self.has_guessed = True
        return not self._is_probe
