"""Unit tests for programs, with no engine and no cloud.

`run` executes a program to its end, and returns plain data to assert on:

    def test_the_database_is_protected():
        stack = testing.run("infra/", stack="prod", config={"multiAz": True})
        assert stack.one(aws.rds.Instance).opts.protect
"""

from pulumi_like._diff.readers import DiffError
from pulumi_like._diff.steps import Diff, Step
from pulumi_like._monitor.clouds.mocks import MockCall, MockError, MockResource
from pulumi_like._monitor.engine.cloud import ProviderError
from pulumi_like._monitor.results.findings import Finding
from pulumi_like._monitor.results.properties import Properties, UnknownNameWarning
from pulumi_like._monitor.results.records import Change, Invoke, Log, Options, Resource
from pulumi_like._monitor.results.stack import NoSingleMatch, Stack
from pulumi_like._protocol.values import UNKNOWN, ResourceRef, Secret
from pulumi_like._rules.checks.findings import CheckFailed
from pulumi_like.testing._diffs import diff
from pulumi_like.testing._run import UnusedMockWarning, run
from pulumi_like.testing._snapshots import SnapshotMismatch, assert_snapshot

__all__ = [
    "UNKNOWN",
    "Change",
    "CheckFailed",
    "Diff",
    "DiffError",
    "Finding",
    "Invoke",
    "Log",
    "MockCall",
    "MockError",
    "MockResource",
    "NoSingleMatch",
    "Options",
    "Properties",
    "ProviderError",
    "Resource",
    "ResourceRef",
    "Secret",
    "SnapshotMismatch",
    "Stack",
    "Step",
    "UnknownNameWarning",
    "UnusedMockWarning",
    "assert_snapshot",
    "diff",
    "run",
]
