"""The cloud of a unit test or a preview: real plugins, then mocks, then placeholders."""

from __future__ import annotations

import asyncio
import inspect
import json
from collections import Counter
from collections.abc import AsyncIterable, AsyncIterator, Mapping
from typing import TYPE_CHECKING, Any

from pulumi_like._monitor.clouds import iam, kubernetes
from pulumi_like._monitor.clouds.children import children_of
from pulumi_like._monitor.clouds.files import Files
from pulumi_like._monitor.clouds.lifelike import from_settings
from pulumi_like._monitor.clouds.mocks import (
    MockCall,
    MockError,
    MockResource,
    MockTables,
    overlay,
    to_wire,
)
from pulumi_like._monitor.clouds.namesakes import Namesakes
from pulumi_like._monitor.clouds.placeholders import OtherPlaceholders, Placeholders, function_name
from pulumi_like._monitor.clouds.stand_ins import StandIn, StandIns, Variant
from pulumi_like._monitor.engine.cloud import (
    Child,
    Cloud,
    FunctionRequest,
    ProviderAnswer,
    ProviderError,
    Registration,
)
from pulumi_like._monitor.engine.providers import provider_urn
from pulumi_like._monitor.results.forms import ANY, TEXT, DeclaredClasses, Form, object_form
from pulumi_like._monitor.results.properties import Properties, suggest
from pulumi_like._protocol import pb, urn
from pulumi_like._protocol.values import ResourceRef, contains_secret, unwrap
from pulumi_like._sdk.model.resource import CustomResource
from pulumi_like._sdk.running.settings import Settings

if TYPE_CHECKING:
    from pulumi_like._monitor.clouds.plugins import Plugins

#: Functions whose answers are worked out here, or that stand for a component's children.
_COMPUTED = (iam.POLICY_DOCUMENT, *kubernetes.RENDERERS.values())
#: Resources whose outputs are whatever the user's own code returns.
_RUN_CODE = ("command:", "pulumi-python:dynamic")


class MockedCloud(Cloud):
    #: Whether stand-ins look real enough to be parsed. Those of a unit test are easy to write.
    is_lifelike = False

    def __init__(self, settings: Settings, mocks: MockTables, declared: DeclaredClasses) -> None:
        self.plugins: Plugins | None = None
        #: What the user should hear of, although it is no fault of the program's.
        self.notes: list[str] = []
        self.variant = Variant()
        self.stand_ins = StandIns()
        self._settings = settings
        self._tables, self._folder = mocks.tables, mocks.folder
        self._declared = declared
        self._attempts: Counter[Registration | str] = Counter()
        self._made_up: dict[str, tuple[ResourceRef, Form, str]] = {}
        self._constructed: set[str] = set()
        self._files = Files()
        self._namesakes = Namesakes(declared)
        self._providers: dict[str, Registration] = {}

    def _plugins_for(self, token: str) -> Plugins | None:
        return self.plugins if self.plugins and self.plugins.serves(token) else None

    def _matching(self, section: str, subject: Registration | str) -> list[Any]:
        """The mocks for a resource or for a token."""
        table, declared = self._tables[section], self._declared
        if not table.entries:
            return []
        if isinstance(subject, str):
            return table.matching(subject, declared.by_token.get(subject))
        return table.matching(subject.type, declared.class_of(subject.urn), subject.name)

    def _fail_if_told(self, subject: Registration | str) -> None:
        if failures := self._matching("failures", subject):
            failure = failures[-1]
            if isinstance(failure, list | tuple):
                self._attempts[subject] += 1
                if self._attempts[subject] > len(failure):
                    return
                failure = failure[self._attempts[subject] - 1]
            raise ProviderError(str(failure))

    # Resources

    def observe(self, resource: Registration) -> None:
        if resource.kind == "provider":
            self._providers[resource.urn] = resource

    def settings_of(self, provider: str) -> dict[str, object]:
        found = self._providers.get(provider_urn(provider))
        return found.inputs if found else {}

    async def create(self, resource: Registration) -> ProviderAnswer:
        self._fail_if_told(resource)
        MockedCloud.observe(self, resource)
        self.notes += self._files.read(resource)
        if resource.kind == "custom" and (plugins := self._plugins_for(resource.type)):
            return await plugins.create(resource)
        return await self._created(resource)

    async def _created(self, resource: Registration) -> ProviderAnswer:
        unknown = self._settings.dry_run and not self.variant.assigns and not resource.id
        state = await self._state(resource, unknown)
        if unknown or resource.id or resource.kind != "custom":
            return state
        id_ = state.id or f"{resource.name}-id"
        is_other = self.variant.other_outputs and "id" not in self.stand_ins.given[resource.urn]
        return state._replace(id=f"x-{id_}-x" if is_other else id_)

    def is_deployed(self, resource: Registration) -> bool:
        return self.variant.assigns

    async def read(self, resource: Registration) -> ProviderAnswer:
        self._fail_if_told(resource)
        if resource.type == urn.STACK_REFERENCE:
            return self._stack_reference(resource.id)
        if plugins := self._plugins_for(resource.type):
            return await plugins.read(resource)
        return await self._state(resource, unknown=False)

    async def _state(self, resource: Registration, unknown: bool, name: str = "") -> ProviderAnswer:
        """Mocks over inputs over placeholders, which are made from `name` or the resource's own."""
        declared, name = self._declared, name or resource.name
        resource.label, shared = ("", set()) if unknown else self._namesakes.apart(resource.urn)
        id_ = f"{resource.label}-id" if "id" in shared and not resource.id else ""
        # A test's first run must look like any other. The later ones also fill in untyped outputs.
        is_usual = self.variant == Variant()
        form = declared.outputs(resource.urn) if is_usual else declared.readable(resource.urn)
        answers = self._matching("outputs", resource)
        is_object = kubernetes.is_object(resource, form)
        is_bare = not answers and not is_object and (form is ANY or resource.kind == "provider")
        given = self.stand_ins.given[resource.urn] = {}
        outputs = {} if is_bare else resource.inputs
        for answer in answers:
            label = f"the mock of {resource.type}"
            mocked = dict(await _evaluate(answer, self._describe(resource), label))
            if "id" in mocked:
                id_ = given["id"] = unwrap(to_wire(mocked.pop("id"), TEXT, f"{label}.id"))
            plain = to_wire(mocked, declared.readable(resource.urn), label)
            outputs |= overlay(outputs, plain, form)
            given |= {key: outputs[key] for key in plain}
        if is_object:
            kubernetes.autoname(outputs, name)
        placeholders = self._placeholders(resource, unknown, outputs)
        settable = declared.settable(resource.urn)
        complete = {} if is_bare else placeholders.complete(outputs, form, name, settable)
        if shared and not is_bare:
            own = placeholders.complete(outputs, form, resource.label, settable)
            complete |= {key: own[key] for key in shared & own.keys()}
        if _is_foreign(resource) and not unknown and (complete != outputs or not answers):
            self._note("outputs", resource.name, complete, outputs)
        return ProviderAnswer(id_, None if is_bare else complete)

    def _note(self, table: str, key: str, answer: dict[str, Any], given: dict[str, Any]) -> None:
        """Record what was made up of an answer that somebody else decides."""
        made_up = {name: value for name, value in answer.items() if value != given.get(name)}
        self.stand_ins.foreign.append(StandIn(table, key, made_up, given))

    def _placeholders(
        self, subject: Registration | FunctionRequest, unknown: bool, given: dict[str, object]
    ) -> Placeholders:
        """What is to complete an answer, of which `given` is known."""
        variant = self.variant
        if isinstance(subject, Registration) and not _is_foreign(subject):
            is_other = variant.other_outputs and not unknown
            kind = OtherPlaceholders if is_other else Placeholders
            return kind(self._refer, unknown, is_other, self.is_lifelike)
        if not variant.other_answers:
            return Placeholders(self._refer, unknown, is_lifelike=self.is_lifelike)
        # What the program gets as an Output can be unknown, which shows wherever it goes.
        is_output = isinstance(subject, Registration) or subject.kind == "method"
        is_mocked = subject.mocked if isinstance(subject, FunctionRequest) else False
        return OtherPlaceholders(self._refer, is_output, not is_mocked, self.is_lifelike)

    def _describe(self, resource: Registration) -> MockResource:
        inputs = Properties(resource.inputs, self._declared.inputs(resource.urn))
        identity = resource.urn, resource.type, resource.name
        return MockResource(*identity, inputs, resource.id or None, self._settings.dry_run)

    def _stack_reference(self, name: str) -> ProviderAnswer:
        table = self._tables["stack_references"]
        for key, given in table.entries:
            if self._qualified(str(key)) == self._qualified(name):
                outputs = to_wire(given, ANY, f"stack_references[{key!r}]")
                secret = sorted(key for key, value in outputs.items() if contains_secret(value))
                return ProviderAnswer(
                    name, {"name": name, "outputs": outputs, "secretOutputNames": secret}
                )
        advice = f"give its outputs under {name!r} in stack_references"
        if table.entries:
            advice += f". {suggest(name, (str(key) for key, _ in table.entries))}"
        if not self._settings.dry_run:
            raise MockError(f"unknown stack {name!r}: {advice}")
        self.notes.append(f"the outputs of the stack {name!r} are unknown: {advice}")
        self._note("stack_references", name, {}, {})
        return ProviderAnswer(outputs={"name": name}, unknown=True)

    def _qualified(self, stack: str) -> list[str]:
        *owners, name = stack.split("/")
        return [
            *owners,
            *[self._settings.organization, self._settings.project][len(owners) :],
            name,
        ]

    async def exists(self, type_: str, id_: str, provider: str) -> bool:
        self._fail_if_told(type_)
        if plugins := self._plugins_for(type_):
            return await plugins.exists(type_, id_, provider)
        if not (answers := self._matching("exists", type_)):
            self._note("exists", type_, {}, {})
        answer = answers[-1] if answers else not self.variant.other_answers
        return answer if isinstance(answer, bool) else id_ in answer

    def is_real(self, token: str) -> bool:
        return self._plugins_for(token) is not None

    def constructs(self, resource: Registration) -> bool:
        return self._plugins_for(resource.type) is not None

    async def construct(self, resource: Registration) -> pb.RegisterResourceResponse:
        assert self.plugins is not None
        self._fail_if_told(resource)
        self._constructed.add(resource.urn)
        return await self.plugins.construct(resource)

    def children(self, resource: Registration) -> list[Child] | None:
        given = self._matching("children", resource)
        if not given:
            return None
        self._constructed.add(resource.urn)
        return children_of(resource, given[-1], self._folder)

    def mock_for_children(self, resource: Registration) -> str:
        """What would show the children of a component that has none only because nothing ran."""
        if resource.kind == "remote" and resource.urn not in self._constructed:
            return f"children: {{{json.dumps(resource.name)}: [...]}}"
        token = kubernetes.RENDERERS.get(resource.type)
        if token and not self._matching("invokes", token):
            return f'invokes: {{"{token}": {{result: [...]}}}}'
        return ""

    def _refer(self, form: Form, name: str) -> ResourceRef | None:
        """A resource that a mocked component would have created. It is not among the records."""
        token = getattr(form.cls, "pulumi_type", None)
        if form.cls is None or token is None:
            return None
        made = urn.build(self._settings.stack, self._settings.project, "", token, name)
        reference = ResourceRef(
            made, f"{name}-id" if issubclass(form.cls, CustomResource) else None
        )
        self._made_up[made] = reference, object_form(form.cls), name
        return reference

    def find(self, urn: str) -> ProviderAnswer | None:
        if urn not in self._made_up:
            return None
        reference, form, name = self._made_up[urn]
        # Without references of its own, which could go on for ever.
        return ProviderAnswer(
            reference.id or "", Placeholders(lambda *_: None).complete({}, form, name)
        )

    # Functions and methods

    async def invoke(self, request: FunctionRequest) -> dict[str, object]:
        self._fail_if_told(request.token)
        if plugins := self._plugins_for(request.token):
            return await plugins.invoke(request)
        return await self._answer("invokes", request)

    async def call(self, request: FunctionRequest) -> dict[str, object]:
        self._fail_if_told(request.token)
        if plugins := self._plugins_for(request.token):
            return await plugins.call(request)
        return await self._answer("methods", request)

    async def _answer(self, section: str, request: FunctionRequest) -> dict[str, object]:
        answers = self._matching(section, request.token)
        if not answers and request.token == kubernetes.DECODE:
            return kubernetes.decode(request.args)
        is_policy = not answers and request.token == iam.POLICY_DOCUMENT
        if is_policy and (computed := iam.policy_document(request.args, self._settings.dry_run)):
            return self._result(request, {}) | computed
        request.mocked = bool(answers)
        label = f"the mock of {request.token}"
        mocked = await _evaluate(answers[-1], self._call(request), label) if answers else {}
        return self._result(request, mocked)

    async def stream(self, request: FunctionRequest) -> AsyncIterator[dict[str, object]]:
        self._fail_if_told(request.token)
        answers = self._matching("streams", request.token)
        request.mocked = bool(answers)
        items = answers[-1] if answers else [{}] * self.variant.other_answers
        if not answers:
            self._note("streams", request.token, {}, {})
        if callable(items):
            items = items(self._call(request))
        if isinstance(items, AsyncIterable):
            async for item in items:
                yield self._result(request, item)
        else:
            for item in await items if inspect.isawaitable(items) else items:
                yield self._result(request, item)

    def _call(self, request: FunctionRequest) -> MockCall:
        receiver = self._describe(request.receiver) if request.receiver else None
        return MockCall(request.token, Properties(request.args), receiver, self._settings.dry_run)

    def _result(self, request: FunctionRequest, mocked: object) -> dict[str, object]:
        """What was mocked, over the arguments that the result repeats, over placeholders."""
        form, label = self._declared.result(request.token), f"the mock of {request.token}"
        result = {key: value for key, value in request.args.items() if key in form.fields}
        # The Kubernetes SDK takes only an empty result to mean that a chart has no objects.
        guessed = request.kind == "invoke" and not request.mocked
        if form is ANY and guessed and not request.token.startswith(kubernetes.PREFIX):
            result = dict(request.args)
        if self.is_lifelike:
            known = from_settings(request.token, request.args, self.settings_of(request.provider))
            result |= {key: value for key, value in known.items() if key in form.fields}
        result |= overlay(result, to_wire(dict(_mapping(mocked, label)), form, label), form)
        placeholders = self._placeholders(request, False, result)
        complete = placeholders.complete(result, form, function_name(request.token))
        if (complete != result or not request.mocked) and request.token not in _COMPUTED:
            self._note(f"{request.kind}s", request.token, complete, result)
            if not request.mocked:
                self.stand_ins.on_lookup(self.stand_ins.foreign[-1])
        return complete


class CommandCloud(MockedCloud):
    """The cloud of `pulumi-like preview` and `diff`."""

    is_lifelike = True


def _is_foreign(resource: Registration) -> bool:
    """Whether its outputs are somebody's data, and not what a cloud merely assigns."""
    return resource.kind == "read" or resource.type.startswith(_RUN_CODE)


async def _evaluate(
    answer: object, argument: MockResource | MockCall, label: str
) -> Mapping[str, object]:
    if callable(answer):
        answer = answer(argument)
        if inspect.isawaitable(answer):
            await asyncio.sleep(0)  # up to here the monitor may be running outside any task
            answer = await answer
    return {} if answer is None else _mapping(answer, label)


def _mapping(answer: object, label: str) -> Mapping[str, object]:
    if isinstance(answer, Properties):
        return answer._plain
    if not isinstance(answer, Mapping):
        raise MockError(f"{label} must give a mapping, not {type(answer).__name__}")
    return answer
