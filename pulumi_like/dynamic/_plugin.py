"""The plugin that restores dynamic providers from their resources' inputs, and calls them."""

from __future__ import annotations

import asyncio
import contextlib
import os
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from pulumi_like._fields import values
from pulumi_like._fields.types import ANY
from pulumi_like._program.start import start_run
from pulumi_like._protocol import pb_provider as pb
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.codec import encode_struct
from pulumi_like._protocol.values import UNKNOWN, Secret, unwrap
from pulumi_like._sdk.resources.registration import ANNOUNCE_IMPORT
from pulumi_like._sdk.running.context import set_fallback
from pulumi_like._sdk.running.settings import Settings
from pulumi_like.dynamic import _likeness, _pickling
from pulumi_like.dynamic._format import Stored
from pulumi_like.dynamic._printing import PrintedText
from pulumi_like.dynamic._provider import Config, ConfigureRequest, ResourceProvider
from pulumi_like.dynamic._resource import PACKAGE, PACKAGE_VERSION, PLUGIN_VERSION, PROVIDER_KEY
from pulumi_like.provider._model import (
    Context,
    ExistingResource,
    OperationFailed,
    ProviderError,
    calls,
)
from pulumi_like.provider._plugin import status, wire
from pulumi_like.provider._plugin.base import vet_id
from pulumi_like.provider._plugin.living import ResourcePlugin

if TYPE_CHECKING:
    from google.protobuf.message import Message


T = TypeVar("T")

Properties = dict[str, Any]


class DynamicPlugin(ResourcePlugin):
    def __init__(self) -> None:
        super().__init__(
            PACKAGE, PLUGIN_VERSION
        )  # the higher of the two that it is installed under
        self._settings: dict[str, Any] = {}
        self._providers: dict[str, ResourceProvider] = {}
        self._digests: dict[str, str] = {}
        #: The inputs of the resources that may be imported, by type, name and ID.
        self._imports: dict[tuple[str, str, str], Properties] = {}
        self._printed: PrintedText | None = None
        # Restoring may swap modules, and `configure` must run once.
        self._lock = threading.RLock()

    async def on_parameterize(self, _: pb.ParameterizeRequest) -> pb.ParameterizeResponse:
        return pb.ParameterizeResponse(name=PACKAGE, version=PACKAGE_VERSION)

    async def on_configure(self, request: pb.ConfigureRequest) -> pb.ConfigureResponse:
        given = self.decode(request.args)
        self._settings = {key: unwrap(value) for key, value in given.items() if ":" in key}
        # A run that declares nothing, so that `log` and `Config` work in a provider's methods.
        settings = Settings(
            project=os.environ.get("PULUMI_PROJECT", ""),
            stack=urns.parse(request.urn).stack if request.urn else "",
            config=self._settings,
            secret_keys=frozenset(key for key in self._settings if type(given[key]) is Secret),
        )
        run = start_run(
            self.surroundings.scheduler(),
            settings,
            self.surroundings.connect(""),
            self.session.secrets,
        )
        run.sealed = True
        for secret in wire.secrets_in([given[key] for key in self._settings]):
            run.secrets.exposed.add(secret)
        set_fallback(run)
        loop = asyncio.get_running_loop()

        def show(text: str) -> None:
            logging = self._log("info", self.session.mask(text), "")
            asyncio.run_coroutine_threadsafe(logging, loop).result()

        self._printed = self._printed or PrintedText(show)
        return pb.ConfigureResponse(acceptSecrets=True)

    async def on_invoke(self, request: pb.InvokeRequest) -> pb.InvokeResponse:
        if request.tok != ANNOUNCE_IMPORT:
            raise OperationFailed(f"dynamic providers have no function {request.tok}")
        given = self.decode(request.args)
        self._imports[given["type"], given["name"], given["id"]] = given["inputs"]
        return pb.InvokeResponse()

    async def on_check(self, request: pb.CheckRequest) -> pb.CheckResponse:
        olds, news = self.decode(request.olds), self.decode(request.news)
        if unwrap(news.get(PROVIDER_KEY)) is UNKNOWN:
            return pb.CheckResponse(inputs=request.news)

        def check(provider: ResourceProvider, context: Context) -> pb.CheckResponse:
            result = _call(provider.check, context, _shown(olds), _shown(news))
            _require(result, "check", "inputs", "failures")
            response = pb.CheckResponse()
            for failure in result.failures or ():
                reason = self.session.mask(failure.reason)
                response.failures.add(property=failure.property, reason=reason)
            inputs = self._properties(result.inputs, news)
            inputs[PROVIDER_KEY] = wire.keep_secrets(
                news[PROVIDER_KEY], self._to_save(olds, inputs)
            )
            encode_struct(inputs, response.inputs)
            return response

        return await self._with_provider(request, news, check)

    async def on_diff(self, request: pb.DiffRequest) -> pb.DiffResponse:
        olds, news = self.decode(request.olds), self.decode(request.news)
        old_inputs = self.decode(request.old_inputs)
        if unwrap(news.get(PROVIDER_KEY)) is UNKNOWN:
            return pb.DiffResponse()

        def diff(provider: ResourceProvider, context: Context) -> pb.DiffResponse:
            result = _call(provider.diff, context, request.id, _shown(olds), _shown(news))
            _require(result, "diff", "changes", "replaces", "stables", "delete_before_replace")
            response = pb.DiffResponse(
                replaces=result.replaces or (),
                stables=result.stables or (),
                deleteBeforeReplace=bool(result.delete_before_replace),
            )
            if result.changes is not None:
                response.changes = response.DIFF_SOME if result.changes else response.DIFF_NONE
            elif not result.replaces and _same_but_for_saved_source(old_inputs, news):
                response.changes = response.DIFF_NONE
            return response

        return await self._with_provider(request, news, diff)

    async def on_create(self, request: pb.CreateRequest) -> pb.CreateResponse:
        news = self.decode(request.properties)

        def create(provider: ResourceProvider, context: Context) -> pb.CreateResponse:
            result = _call(provider.create, context, _shown(news))
            if not getattr(result, "id", None):
                raise ProviderError("`create` must return a CreateResult with an ID")
            response = pb.CreateResponse(id=str(result.id))
            vet_id(response.id, news | {PROVIDER_KEY: None}, context)
            self._write_outputs(
                getattr(result, "outs", None), news, response.id, response.properties
            )
            return response

        return await self._with_provider(request, news, create)

    async def on_update(self, request: pb.UpdateRequest) -> pb.UpdateResponse:
        olds, news = self.decode(request.olds), self.decode(request.news)

        def update(provider: ResourceProvider, context: Context) -> pb.UpdateResponse:
            result = _call(provider.update, context, request.id, _shown(olds), _shown(news))
            if result is not None:
                _require(result, "update", "outs")
            response = pb.UpdateResponse()
            if getattr(result, "outs", None) is not None:
                self._write_outputs(result.outs, news, request.id, response.properties, olds)
                return response
            before = self.decode(request.old_inputs)
            changed = _changed(_shown(before), _shown(news)) - {PROVIDER_KEY}
            if _has_own(provider, "update"):
                kept = olds | {key: news.get(key) for key in changed if key in olds}
            else:
                # An output that is missing, or a plain null, would fall back on the new input.
                kept = {key: before.get(key, Secret(None)) for key in changed} | olds
                if changed:
                    names = ", ".join(sorted(changed))
                    context.warn(f"its provider has no `update`, so {names} did not change")
            kept = wire.keep_secrets(news, kept) | {PROVIDER_KEY: news[PROVIDER_KEY]}
            encode_struct(kept, response.properties)
            return response

        return await self._with_provider(request, news, update)

    async def on_read(self, request: pb.ReadRequest) -> pb.ReadResponse:
        olds, inputs = self.decode(request.properties), self.decode(request.inputs)
        newest = olds | inputs
        if not newest:
            return await self._import(request)

        def read(provider: ResourceProvider, context: Context) -> pb.ReadResponse:
            result = _call(provider.read, context, request.id, _shown(olds))
            _require(result, "read", "id", "outs")
            response = pb.ReadResponse(id=result.id or "")
            encode_struct(self._properties(result.outs, inputs | olds), response.properties)
            if getattr(result, "inputs", None) is not None:
                encode_struct(self._properties(result.inputs, newest), response.inputs)
            return response

        return await self._with_provider(request, newest, read)

    async def _import(self, request: pb.ReadRequest) -> pb.ReadResponse:
        """Read a resource that is not in the state, with the inputs that the program announced."""
        urn = urns.parse(request.urn)
        declared = self._imports.get((urn.type, urn.name, request.id))
        if declared is None:
            raise OperationFailed(
                "to import a dynamic resource, set `import_` in the options that its constructor "
                "gets: neither `pulumi import` nor a transform can tell which provider reads it"
            )
        response = pb.ReadResponse(id=request.id, properties={}, inputs={})
        if not isinstance(unwrap(declared.get(PROVIDER_KEY)), str):
            return response  # In a preview, the provider holds an Output that is not known yet.

        def read(provider: ResourceProvider, context: Context) -> pb.ReadResponse:
            result = _call(provider.read, context, request.id, _shown(declared))
            _require(result, "read", "id", "outs")
            if not result.id:
                return pb.ReadResponse()
            response.id = str(result.id)
            outputs = self._properties(result.outs, declared)
            inputs = getattr(result, "inputs", None)
            if inputs is None:  # Where what exists differs from the program, an update follows.
                inputs = unwrap({key: outputs.get(key, value) for key, value in declared.items()})
            encode_struct(outputs, response.properties)
            encode_struct(self._properties(inputs, declared), response.inputs)
            return response

        return await self._with_provider(request, declared, read)

    async def on_delete(self, request: pb.DeleteRequest) -> pb.Empty:
        olds = self.decode(request.properties)

        def delete(provider: ResourceProvider, context: Context) -> pb.Empty:
            _call(provider.delete, context, request.id, _shown(olds))
            return pb.Empty()

        # Inputs are saved in every update, outputs only when something changed.
        return await self._with_provider(request, olds | self.decode(request.old_inputs), delete)

    async def contents(self, inputs: pb.Struct) -> object:
        """The same provider is saved differently in each run, so its digest stands for it."""
        given = self.decode(inputs)
        text, rest = str(unwrap(given.pop(PROVIDER_KEY, ""))), pb.Struct()
        encode_struct(given, rest)

        def digest(_: Context) -> str:
            with self._lock, contextlib.suppress(Exception):  # the operation itself reports that
                return _likeness.digest(_pickling.restore(Stored.parse(text)))
            return text

        if text not in self._digests:
            self._digests[text] = await self.in_thread(inputs, digest)
        return self._digests[text], await super().contents(rest)

    async def report_spared(self, request: pb.DeleteRequest) -> None:
        def warn(provider: ResourceProvider, context: Context) -> None:
            if _has_own(provider, "delete"):
                context.warn(
                    "`delete` was not called: a resource that the stack still has got the same ID. "
                    "If these are two things, give each its own ID, and remove the old one."
                )

        await self._with_provider(request, self.decode(request.old_inputs), warn)

    async def _with_provider(
        self,
        request: Message,
        properties: Properties,
        operation: Callable[[ResourceProvider, Context], T],
    ) -> T:
        def work(context: Context) -> T:
            try:
                with calls.reporting(context):
                    return operation(self._provider(properties, context), context)
            finally:
                if self._printed:
                    self._printed.flush()

        try:
            return await self.in_thread(request, work)
        except OperationFailed as error:
            if error.partial is None:
                raise
            raise status.init_failed(str(error), *error.partial, properties) from None

    def _provider(self, properties: Properties, context: Context) -> ResourceProvider:
        text = unwrap(properties.get(PROVIDER_KEY))
        if not isinstance(text, str):
            raise ProviderError(f"the resource has no {PROVIDER_KEY}, so it is not a dynamic one")
        with self._lock:
            if text not in self._providers:
                provider = _pickling.restore(Stored.parse(text))
                if hasattr(provider, "configure"):
                    config = Config(self._settings, os.environ.get("PULUMI_PROJECT", ""))
                    _call(provider.configure, context, ConfigureRequest(config))
                self._providers[text] = provider
            return self._providers[text]

    def _properties(
        self, returned: object, given: Properties, earlier: Properties | None = None
    ) -> Properties:
        """What a method returned, with the secrecy and the provider of what it was given."""
        plain = {k: v for k, v in values.dump(returned or {}).items() if v is not None}
        plain.pop(PROVIDER_KEY, None)
        seen = [side | {PROVIDER_KEY: None} for side in (given, earlier or {})]
        properties = wire.seal(wire.keep_secrets(given, plain), seen, self.session.secrets.exposed)
        return properties | {PROVIDER_KEY: given[PROVIDER_KEY]}

    def _write_outputs(
        self,
        returned: object,
        given: Properties,
        id_: str,
        into: pb.Struct,
        earlier: Properties | None = None,
    ) -> None:
        """The resource exists by now, so outputs that cannot be sent must not lose it."""
        try:
            encode_struct(self._properties(returned, given, earlier), into)
        except (ValueError, TypeError, AttributeError) as error:
            message = f"the outputs cannot be saved: {error}"
            raise OperationFailed(message, partial=ExistingResource(id_, given)) from None

    def _to_save(self, olds: Properties, inputs: Properties) -> str:
        """The text to keep for the provider: with the old pickle, if that is the same code."""
        text: str = unwrap(inputs[PROVIDER_KEY])
        before = unwrap(olds.get(PROVIDER_KEY))
        if not isinstance(before, str) or before == text:
            return text
        try:
            old, new = Stored.parse(before), Stored.parse(text)
            with self._lock:
                same = _likeness.alike(
                    _pickling.restore(old), _pickling.restore(new), ordered=old.version > 0
                )
        except Exception:  # whatever keeps the old one from loading, the new one replaces it
            return text
        if not same:
            return text
        # The official SDK's text stays as it is while it can, so that going back changes nothing.
        return before if old.version == 0 else replace(new, pickle=old.pickle).text()


def _call(method: Callable[..., object], context: Context, *arguments: object) -> Any:
    return calls.call(lambda: method(*arguments), {}, context)


def _has_own(provider: ResourceProvider, method: str) -> bool:
    """Whether a provider has that method, other than the base class's, which does nothing."""
    found = getattr(provider, method, None)
    return getattr(found, "__func__", found) not in (None, getattr(ResourceProvider, method))


def _require(result: object, method: str, *attributes: str) -> None:
    """Refuse what cannot stand for a method's result. Look-alikes pass, as in the official SDK."""
    if not all(hasattr(result, name) for name in attributes):
        kind = "an Update" if method == "update" else f"a {method.title()}"
        raise ProviderError(f"`{method}` must return {kind}Result, not {type(result).__name__}")


def _shown(properties: Properties) -> Properties:
    """Properties as a provider's methods get them: plain, and without null entries."""
    shown: Properties = _without_nulls(unwrap(properties))
    if isinstance(shown.get(PROVIDER_KEY), str):
        # A `diff` that compares everything must not see the saved source change.
        shown[PROVIDER_KEY] = Stored(Stored.parse(shown[PROVIDER_KEY]).pickle).text()
    return shown


def _without_nulls(value: object) -> Any:
    if type(value) is dict:
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if type(value) is list else value


def _same_but_for_saved_source(old: Properties, new: Properties) -> bool:
    secrecy = [{k for k, v in side.items() if wire.secrets_in(v)} for side in (old, new)]
    return secrecy[0] == secrecy[1] and values.same(ANY, _shown(old), _shown(new))


def _changed(old: Properties, new: Properties) -> set[str]:
    return {key for key in old | new if not values.same(ANY, old.get(key), new.get(key))}
