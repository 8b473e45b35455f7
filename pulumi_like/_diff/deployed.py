"""The cloud of `pulumi-like diff`, in which the old side's resources exist already.

Both sides run as previews, so that code which a program keeps for real deployments never runs. On
the old side every resource still gets an ID and outputs, as though it had been deployed. On the new
side a resource gets those that it had, unless it is created or replaced: then they are unknown, as
they are in `pulumi preview`. A probe makes those up too, so that the applies on them run.
"""

from __future__ import annotations

import json
import os
from collections.abc import AsyncIterator
from typing import Any

from pulumi_like._diff.improvising import Improviser
from pulumi_like._diff.listing import Entry, Listing
from pulumi_like._diff.made_up import Traced
from pulumi_like._diff.marking import READER
from pulumi_like._diff.origins import digest, mocked_part, telling
from pulumi_like._diff.runs import entry_of
from pulumi_like._diff.schemas import Schemas
from pulumi_like._diff.values import leaves, rewrite
from pulumi_like._diff.verdicts import Comparison, Judge
from pulumi_like._monitor.clouds.iam import POLICY_DOCUMENT
from pulumi_like._monitor.clouds.mocked_cloud import CommandCloud
from pulumi_like._monitor.clouds.mocks import MockTables
from pulumi_like._monitor.clouds.placeholders import Placeholders, function_name
from pulumi_like._monitor.engine.cloud import FunctionRequest, ProviderAnswer, Registration
from pulumi_like._monitor.results.forms import ANY, DeclaredClasses, Form
from pulumi_like._monitor.results.records import Index
from pulumi_like._protocol import urn as urns
from pulumi_like._sdk.model.references import class_of
from pulumi_like._sdk.running.settings import Settings

#: The functions that read whole folders. To others, a text such as "." or "/" means something else.
_READING_FOLDERS = "archive:", "kubernetes:helm:", "kubernetes:kustomize:"
_TEMPLATE = "aws:ec2/launchTemplate:LaunchTemplate"  # for which even a tag makes a new version
#: The outputs that an update gives new values. All others are taken to stay.
_RENEWED = {
    _TEMPLATE: "defaultVersion latestVersion",
    "aws:lambda/function:Function": "lastModified qualifiedArn qualifiedInvokeArn version",
    "aws:s3/bucketObject:BucketObject": "etag versionId",
    "aws:s3/bucketObjectv2:BucketObjectv2": "etag versionId",
    "aws:ssm/parameter:Parameter": "insecureValue value version",
}


def _renewed(leaf: object) -> object:
    return leaf + 1 if isinstance(leaf, int | float) else f"{leaf}-next"


class DeployedCloud(CommandCloud):
    def __init__(
        self,
        settings: Settings,
        mocks: MockTables,
        declared: DeclaredClasses,
        *,
        before: Listing | None,
        schemas: Schemas,
        improviser: Improviser,
    ) -> None:
        """`before` is None for the run of the old side itself."""
        super().__init__(settings, mocks, declared)
        self._before, self._improviser, self._plan = before, improviser, improviser.plan
        self.stand_ins = improviser.stand_ins
        self._source = Index(declared, settings.root_directory, {}).source
        if self._plan.is_paired:  # a file that is built later is the same if its path is
            self._files.stand_in = lambda path: digest(self._plan.as_here(os.path.normpath(path)))
        self._so_far = Listing("run", saw_state=True)
        self._judge = Judge(before or Listing("run"), self._so_far, schemas)
        self._assigns_all = before is None or (self._plan.is_probe and self._plan.is_paired)

    def _verdict(self, resource: Registration) -> Comparison:
        verdicts = self._judge.verdicts
        return verdicts.get(resource.urn) or self._judge.add(entry_of(resource, outline=True))

    def observe(self, resource: Registration) -> None:
        super().observe(resource)
        if self._before is not None and resource.type != urns.STACK_TYPE:
            self._verdict(resource)

    def is_deployed(self, resource: Registration) -> bool:
        verdict = self._judge.verdicts.get(resource.urn)
        return self._assigns_all or (verdict is not None and not verdict.is_new)

    async def create(self, resource: Registration) -> ProviderAnswer:
        READER.set(resource.urn)
        try:
            return await super().create(resource)
        finally:
            READER.set("")

    async def _created(self, resource: Registration) -> ProviderAnswer:
        if self._before is None:
            return await self._made_up_state(resource, resource.name)
        verdict = self._verdict(resource)
        old = verdict.old
        if verdict.is_new and self._assigns_all:
            return await self._made_up_state(resource, resource.name)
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
            for key in outputs.keys() - resource.inputs.keys():
                is_renewed = key in _RENEWED.get(resource.type, "").split()
                if is_renewed and (changed != {"tags"} or resource.type == _TEMPLATE):
                    outputs[key] = rewrite(outputs[key], _renewed)
        return ProviderAnswer(old.id, outputs)

    async def _made_up_state(self, resource: Registration, name: str) -> ProviderAnswer:
        state = await self._state(resource, unknown=False, name=name)
        return state._replace(id=state.id or resource.id or f"{name}-id")

    async def read(self, resource: Registration) -> ProviderAnswer:
        old = self._verdict(resource).old if self._before is not None else None
        is_reference = resource.type == urns.STACK_REFERENCE
        is_mocked = is_reference and self._tables["stack_references"].entries
        if self._is_real(old) and old is not None and old.id == resource.id and not is_mocked:
            return ProviderAnswer(old.id, old.outputs)
        answer = await super().read(resource)
        if not is_reference or not self._plan.is_paired:
            return answer
        stack, source = "/".join(self._qualified(resource.id)), self._position(resource)
        outputs: Any = (answer.outputs or {}).get("outputs")
        if answer.unknown:
            del self.notes[-1]  # which says that they are unknown
            made_up = self._improviser.outputs_of(stack, source)
            whole: Any = {"name": resource.id, "outputs": made_up, "secretOutputNames": []}
            return ProviderAnswer(resource.id, whole)
        for key, value in outputs.items():
            name, mock = f"{stack}: {key}", {"value": value}
            maker = self._improviser.ask(resource.type, name, [stack, key], source, mock)
            outputs[key] = maker.vary(value, key) if maker.varied else value
        return answer

    def _position(self, resource: Registration) -> str:
        return self._source(resource.request.sourcePosition)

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

    def _placeholders(
        self, subject: Registration | FunctionRequest, unknown: bool, given: dict[str, object]
    ) -> Placeholders:
        if isinstance(subject, FunctionRequest):
            if subject.token == POLICY_DOCUMENT:
                return Placeholders(self._refer)
            is_blank = self._declared.result(subject.token) is ANY and not subject.mocked
            maker = self._ask(subject, given if subject.mocked else None, is_blank)
        elif subject.kind == "read":
            args, is_mocked = subject.inputs, self._matching("outputs", subject)
            what = subject.id, args, telling(subject.type, self.settings_of(subject.provider))
            mock = mocked_part(given, args) if is_mocked else None
            source = self._position(subject)
            maker = self._improviser.ask(subject.type, subject.name, what, source, mock)
        elif self._plan.is_paired:
            # A preview takes an absent output for unknown, so the optional ones are made up too.
            maker = Traced(self._refer, unknown, not unknown, is_other=self._plan.is_probe)
            maker.maps = self._improviser.maps
        else:  # which a snapshot has
            return Placeholders(self._refer, unknown)
        maker.refer = self._refer
        return maker

    def _ask(
        self, request: FunctionRequest, given: dict[str, object] | None, is_blank: bool
    ) -> Traced:
        receiver = request.receiver.urn if request.receiver else ""
        receiver = self._judge.identities.former.get(receiver, receiver)
        what = request.args, receiver, telling(request.token, self.settings_of(request.provider))
        name, source = function_name(request.token), self._source(request.source)
        mock = None if given is None else mocked_part(given, request.args)
        return self._improviser.ask(
            request.token, name, [what, self._files_read(request)], source, mock, is_blank
        )

    def _files_read(self, request: FunctionRequest) -> list[str]:
        """The digests of what a function may read from this machine: any file that it is named."""
        args = {key: value for key, value in request.args.items() if key != "outputPath"}
        if type(options := args.get("jsonOpts")) is str:  # as a Helm chart sends them
            args = {"path": json.loads(options).get("path")}
        texts = (text for _, text in leaves(args) if type(text) is str)
        takes_folders = request.token.startswith(_READING_FOLDERS)
        return [self._files.digest_of(t) for t in texts if takes_folders or not os.path.isdir(t)]

    async def stream(self, request: FunctionRequest) -> AsyncIterator[dict[str, object]]:
        if not self._matching("streams", request.token):
            self._ask(request, None, is_blank=True)
        async for item in super().stream(request):
            yield item

    async def exists(self, type_: str, id_: str, provider: str) -> bool:
        answer = await super().exists(type_, id_, provider)
        mocks = self._matching("exists", type_)
        if mocks and not isinstance(mocks[-1], bool):
            return answer
        what, mock = (
            [id_, telling(type_, self.settings_of(provider))],
            {"": answer} if mocks else None,
        )
        maker = self._improviser.ask(f"{type_} exists", id_, what, "", mock)
        return answer ^ (maker.truth and (not mocks or bool(maker.varied)))
