"""Runs a list of transforms over one resource, and builds the reply to the engine.

`resources.py` decides which transforms a callback runs. This module runs them. A transform has one
of two forms. The official form is a plain function that gets `ResourceTransformArgs`. A rule is
made by `@transform`, has selectors, and gets a `SelectedResource`.

The reply starts as a copy of the engine's request, and only edits are written into it. Decoding
everything and encoding it again would lose what Python values do not carry: nulls, secrecy,
dependencies, and the fields of a newer engine. So each transform takes three steps:

1. Check out. The inputs and the options are decoded into copies that user code may change (the
   drafts in `views/`). For a rule, only the parts that it uses are decoded.
2. Call. The function may block or be async, and a rule's applies are waited for. Other resources
   proceed meanwhile.
3. Commit. The copies are compared with what was checked out. Each difference is serialized, after
   waiting for any Outputs in it, and written into the reply. The resources behind those Outputs are
   added to `depends_on`.

The next transform checks out the result, so it sees every earlier edit. A written value that came
from a secret is kept secret; `model/secrecy.py` explains how.

Rules that only judge, such as `transforms.reject`, commit nothing and run after the others. Those
that passed the resource in an earlier callback run again if this one edits it.

An exception fails the callback, and with it the run. In a preview, a rejection is recorded and the
chain continues, so that one preview lists every rejection.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pulumi_like._protocol import paths, pb
from pulumi_like._protocol.codec import decode_value, encode_value
from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.urn import PROVIDER_PREFIX
from pulumi_like._protocol.values import UNKNOWN, contains_unknown
from pulumi_like._rules.transform import advice
from pulumi_like._rules.transform.explain import Changes, origin_of
from pulumi_like._rules.transform.input_types import mismatches
from pulumi_like._rules.transform.keeping import WatchedReads
from pulumi_like._rules.transform.rule import Rejected, Rule, SelectedResource
from pulumi_like._rules.views.applies import Applies, until_undecided
from pulumi_like._rules.views.data import IGNORED
from pulumi_like._rules.views.options_draft import Options, OptionsDraft
from pulumi_like._rules.views.provider_inputs import ProviderDraft
from pulumi_like._rules.views.struct_draft import Draft, Edit
from pulumi_like._runtime import problems
from pulumi_like._runtime.core.cell import VALUE
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError, RunError
from pulumi_like._sdk.model.callbacks import (
    DEPTH,
    ResourceTransform,
    ResourceTransformArgs,
    ResourceTransformResult,
)
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import ResourceOptions
from pulumi_like._sdk.model.output_steps import STARTED, flatten
from pulumi_like._sdk.model.references import class_of, node_for, resource_of
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.secrecy import READS, hidden, hide_replacements
from pulumi_like._sdk.model.shapes import Shape, record_of
from pulumi_like._sdk.values import dependencies
from pulumi_like._sdk.values.names import NoSuchProperty, parse_path, wire_path
from pulumi_like._sdk.values.sdk_lookup import input_shape
from pulumi_like._sdk.values.serialize import Serializer, as_mapping, keys_text

if TYPE_CHECKING:
    from pulumi_like._sdk.model.callbacks import InvokeTransformArgs


class RegisteredTransform:
    """One registered transform, with the name and source line that messages give for it."""

    def __init__(self, changes: Changes, function: ResourceTransform) -> None:
        self.function = function
        self.rule = function if type(function) is Rule else None
        self.only_judges = self.rule is not None and self.rule._only_judges
        self.origin = origin_of(function)
        self.label = f"the transform {self.origin[0]}, on {{}}"
        #: The first error from each place, so that one mistake is not reported for every resource.
        self.errors: dict[object, RunError] = {}
        #: The URNs of the resources on which it has said that it is undecided.
        self.undecided: set[str] = set()
        changes.expect(self.origin, function)


class TransformChain:
    """One callback's run of transforms over one resource. The result is in `reply`."""

    job: Job
    _shape: Shape | None = None
    #: Whether a value that replaces a secret is secret even if the transform never looked at it.
    hides_replacements = False
    options_class = ResourceOptions

    def __init__(
        self,
        run: Run,
        changes: Changes,
        node: Node,
        request: pb.TransformRequest,
        keep_dependencies: bool,
    ) -> None:
        """With `keep_dependencies`, transforms can add to `depends_on` but not take from it."""
        self._run = run
        self._changes, self.audit = changes, changes.audit
        self.node = node
        self._parent = request.parent
        self._keep_dependencies = keep_dependencies
        self.reply = pb.TransformResponse()
        self.reply.properties.CopyFrom(request.properties)
        self.reply.options.CopyFrom(request.options)
        self._is_provider = node.type.startswith(PROVIDER_PREFIX)
        self._is_edited = False
        self._props: Draft | None = None
        self._options: OptionsDraft[ResourceOptions] | None = None

    def props(self, typed: bool = False) -> Draft:
        """The inputs. If `typed`, those of a provider are not the JSON text that they travel as."""
        parses = typed and self._is_provider
        if self._props is None or isinstance(self._props, ProviderDraft) != parses:
            run, struct = self._run, self.reply.properties
            self._props = ProviderDraft(run, struct, self.shape()) if parses else Draft(run, struct)
        return self._props

    def options(self) -> OptionsDraft[ResourceOptions]:
        if self._options is None:
            run = self._run
            parent = resource_of(node_for(run, self._parent)) if self._parent else None
            self._options = OptionsDraft(
                run, self.node, self.reply.options, self.options_class, parent, self._wire_path
            )
        return self._options

    def shape(self) -> Shape:
        if self._shape is None:
            self._shape = input_shape(self._run, self.node)
        return self._shape

    def ignored(self) -> list[paths.Path]:
        """The inputs of which the engine may keep old values. A policy pack overrides this."""
        texts = self.reply.options.ignore_changes if self.node.custom else ()
        return list(filter(None, map(paths.parse, texts)))

    def _wire_path(self, path: str) -> str:
        try:
            return wire_path(path, self.shape())
        except NoSuchProperty:
            self._check_first_step(path)
        except ProgramError:
            pass  # for the engine to judge
        return path

    def _check_first_step(self, path: str) -> None:
        """Warn if a path starts with neither an input nor an output. The engine would not."""
        cls, first = class_of(self.node.type), parse_path(path)[0]
        if cls is not None and first not in (self.shape().fields or ()):
            outputs = record_of(cls)
            if first not in outputs.fields:
                hint = suggestion(str(first), outputs.by_name)
                self._run.report.warn(
                    f"{cls.__name__} has no property {first!r}{hint}", self.job.site
                )

    def run_all(
        self,
        entries: Sequence[RegisteredTransform],
        earlier_judges: Sequence[RegisteredTransform] = (),
    ) -> Steps[None]:
        """Run the transforms that edit, and then those that only judge.

        `earlier_judges` have passed the resource in an earlier callback, and see it again if it is
        edited in this one.
        """
        DEPTH.set(self.node.depth + 1)
        try:
            for entry in entries:
                if not entry.only_judges:
                    yield from self._run_entry(entry)
            judges = [entry for entry in entries if entry.only_judges]
            for entry in (*earlier_judges, *judges) if self._is_edited else judges:
                yield from self._run_entry(entry)
            if self._is_edited and not self._run.settings.lenient:
                self._hide_secret_outputs()
        finally:
            self._options = None  # break the reference cycle, to free the memory at once

    def _hide_secret_outputs(self) -> None:
        """An input is as secret as the output of its name, whichever of the two was edited."""
        fields = self.reply.properties.fields
        for name in self.reply.options.additional_secret_outputs:
            if name in fields:
                value, self._props = hidden(self._run, decode_value(fields[name])), None
                fields[name].Clear()
                encode_value(value, fields[name])

    def _run_entry(self, entry: RegisteredTransform) -> Steps[None]:
        node, rule = self.node, entry.rule
        if rule and self.audit.listener:
            self.audit.listener.offered(rule, node)
        self.job.label, self.job.site = entry.label, entry.origin[1]
        if rule and not rule._selects(node):
            return
        READS.set(reads := WatchedReads(rule._function if rule else entry.function))
        if self.hides_replacements:
            hide_replacements()
        try:
            yield from self._run_rule(entry, rule) if rule else self._run_function(entry)
            if reads.has_read:
                given = self._props and self._props.original, node.name, node.type, node.urn
                reads.expose_what_it_kept(self._run.secrets, given)
        except ProgramError as error:
            if type(error) is Rejected:
                self.job.label = ""  # its own text names the transform and the resource
                raise
            first = entry.errors.setdefault(problems.raised_at(error), error)
            raise (error if str(first) != str(error) else first) from error.__cause__

    def _run_function(self, entry: RegisteredTransform) -> Steps[None]:
        node = self.node
        args = ResourceTransformArgs(
            node.custom, node.type, node.name, self.props().checkout(), self.options().checkout()
        )
        try:
            result = entry.function(args)
            if result is not None and type(result) is not ResourceTransformResult:
                result = (yield from flatten(result))[VALUE]
        except AttributeError as error:
            raise advice.for_function(error, args) from error.__cause__
        self._check_identity(args.type_, args.name)
        values, options = outcome_of(
            result, args, "props", ResourceTransformResult, ResourceOptions
        )
        yield from self._commit(entry, values, options)

    def _run_rule(self, entry: RegisteredTransform, rule: Rule) -> Steps[None]:
        if self._run.settings.explain:
            self._changes.used.add(entry.origin)
        r, applies = SelectedResource(self, rule), Applies()
        reader = r._reader
        edits: list[Edit] = []
        try:
            yield from self._call_rule(rule, r, applies)
            errors = applies.claim(self._run) if applies else ()
            if r._rejection is not None:
                if not self._is_taken(rule, r):
                    self.reject(entry, r._rejection, undecided=bool(reader.unknown))
                return
            for error in errors:
                raise error
            if not entry.only_judges:
                edits = yield from self._commit(entry, r._props, r._opts)
        finally:
            reader.has_ended = True
        is_undecided = reader.has_guessed or (applies and applies.any_skipped())
        # An apply whose result is assigned is there for that, and not for a verdict.
        is_undecided = is_undecided and not any(contains_unknown(edit.after) for edit in edits)
        if is_undecided and not self._is_taken(rule, r):
            self.leave_to_the_update(entry, f"in {r._label}: it needs a value that is unknown")
        elif reader.ignored_read and not is_undecided:
            path, listener = keys_text(reader.ignored_read), self.audit.listener
            if not (listener and listener.takes_doubt(rule, self.node, path, IGNORED)):
                text = problems.located(self.job.site, f"in {r._label}: undecided: {path}{IGNORED}")
                self._run.report.log("WARNING", text, self.node.urn)

    def _is_taken(self, rule: Rule, r: SelectedResource) -> bool:
        """Whether the listener reports a rejection, or else a doubt."""
        listener, keys = self.audit.listener, r._reader.unknown
        if listener is None:
            return False
        if r._rejection is not None and not (keys and self._run.settings.dry_run):
            return listener.takes_rejection(rule, self.node, r._rejection.reason)
        return listener.takes_doubt(rule, self.node, keys_text(keys) or "the value of an apply")

    def _call_rule(self, rule: Rule, r: SelectedResource, applies: Applies) -> Steps[None]:
        """Run a rule, and all the applies that it starts. A rejection is left in `r`."""
        STARTED.set(applies)
        try:
            result = until_undecided(rule._function, r)
            if result is not None:
                result = (yield from flatten(result))[VALUE]
        except Rejected as rejection:
            r._rejection, result = rejection, None
        except (AttributeError, TypeError) as error:
            raise advice.for_rule(error, r, self.shape()) from error.__cause__
        finally:
            STARTED.set(None)
        if applies:
            yield from applies.wait(self._run)
        r._pass = None
        if not (result is None or result is r or result is UNKNOWN):
            raise ProgramError(f"it returned {type(result).__name__}; edit r and return nothing")
        self._check_identity(r.type, r.name)

    def _check_identity(self, type_: str, name: str) -> None:
        if type_ != self.node.type or name != self.node.name:
            raise ProgramError("it changed the type or name, which the engine does not allow")

    def reject(self, entry: RegisteredTransform, rejection: Rejected, undecided: bool) -> None:
        """Raise a rejection. In a preview only record it, so that the preview lists them all.

        A policy pack overrides this.
        """
        if not self._run.settings.dry_run:
            raise rejection
        if undecided:
            self.leave_to_the_update(entry, f"{rejection}, but a value that it read is unknown")
        elif entry.errors.setdefault(self.node.urn, rejection) is rejection:
            # Only once, although a remote component is transformed twice.
            self._run.report.fail(rejection, "", self.job.site, self.node.urn, go_on=True)

    def leave_to_the_update(self, entry: RegisteredTransform, why: str) -> None:
        """Say that a transform needs an unknown value. A policy pack overrides this."""
        if self._run.settings.dry_run and self.node.urn not in entry.undecided:
            entry.undecided.add(self.node.urn)
            text = f"{why}. That is undecided, and the update will decide."
            self._run.report.log("WARNING", problems.located(self.job.site, text), self.node.urn)

    def _commit(
        self,
        entry: RegisteredTransform,
        values: Mapping[str, object] | None,
        options: ResourceOptions | None,
    ) -> Steps[list[Edit]]:
        """Write what a transform changed into the reply, and return the edits of the inputs."""
        run, node, typed = self._run, self.node, entry.rule is not None
        found = self.props(typed).edits_in(values) if values is not None else []
        option_edits: list[Edit] = []
        property_edits: list[Edit] = []
        sources: list[Node] = []
        if found:
            serializer = Serializer(run, self.job.site, "input", node)
            serializer.insists_on_lists = typed
            shape = self.shape()
            property_edits = yield from self.props(typed).commit(found, shape, serializer, True)
            if typed or not self._is_provider:
                for mismatch in mismatches(property_edits, shape):
                    run.report.warn(
                        f"the transform {entry.origin[0]} {mismatch}", self.job.site, node.urn
                    )
            sources = serializer.all_sources()
        if options is not None and self.options().is_changed(options):
            only_adding = self._keep_dependencies or entry.rule is not None
            option_edits = yield from self.options().commit(options, only_adding)
        if sources:
            urns = yield from dependencies.wait_for(sources, node)
            option_edits += self.options().add_dependencies(urns)
        self._is_edited = self._is_edited or bool(property_edits or option_edits)
        if run.settings.explain and (property_edits or option_edits):
            self._changes.record(node.urn, entry.origin, "property", property_edits)
            self._changes.record(node.urn, entry.origin, "option", option_edits)
        return property_edits


def outcome_of(
    result: object,
    args: ResourceTransformArgs | InvokeTransformArgs,
    field: str,
    result_type: type,
    options_type: type[Options],
) -> tuple[Mapping[str, object], Options]:
    """The values and options after a transform: those it returned, or else those it was given."""
    values, options = getattr(args, field), args.opts
    if result is not None:
        if not (hasattr(result, field) and hasattr(result, "opts")):
            raise ProgramError(
                f"it returned {type(result).__name__}; return {result_type.__name__} or None"
            )
        values = values if getattr(result, field) is None else getattr(result, field)
        options = options if result.opts is None else result.opts
    if not isinstance(options, options_type):
        wanted = options_type.__name__
        raise ProgramError(f"its options are {type(options).__name__}, not {wanted}")
    if type(values) is not dict:
        if values is None:
            raise ProgramError(f"it set {field} to None; use an empty dictionary")
        values = as_mapping(values, f"{field} that it gives")
    return values, options
