"""What people do with a provider SDK. Each use starts in a process that has not imported one.

Prints a JSON object with each use's traceback, or null where it passed.
"""

import copy
import importlib
import inspect
import json
import multiprocessing
import pickle
import pkgutil
import pydoc
import sys
import threading
import traceback
import typing
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import dill
import pytest

import pulumi_like
from pulumi_like import compat, dynamic, testing
from pulumi_like.compat._importing import switch
from pulumi_like.dynamic import _pickling
from pulumi_like.dynamic._format import Stored

USES = {}


def use(function):
    USES[function.__name__] = function
    return function


@use
def every_way_to_import_gives_one_class():
    import pulumi_aws as aws
    from pulumi_aws.sqs.queue import Queue

    starred = {}
    exec("from pulumi_aws.sqs import *", starred)
    assert Queue is aws.sqs.Queue is starred["Queue"] is aws.sqs.queue.Queue
    assert Queue is pkgutil.resolve_name("pulumi_aws.sqs:Queue")


@use
def a_function_hides_the_module_of_its_name():
    import pulumi_aws.sqs.get_queue

    assert inspect.isfunction(pulumi_aws.sqs.get_queue)
    assert sys.modules["pulumi_aws.sqs.get_queue"].get_queue is pulumi_aws.sqs.get_queue


@use
def a_wrong_name_is_the_usual_error():
    import pulumi_aws.sqs as sqs

    with pytest.raises(AttributeError, match=r"module 'pulumi_aws.sqs' has no attribute 'Queu'"):
        _ = sqs.Queu
    with pytest.raises(ImportError, match=r"cannot import name 'Queu' from .*sqs/__init__.py"):
        from pulumi_aws.sqs import Queu  # noqa: F401


@use
def a_class_is_the_same_before_and_after_dir():
    import pulumi_aws.ecs as ecs

    early = ecs.ClusterSettingArgs(name="a", value="b")
    assert {"ClusterSettingArgs", "Service", "outputs", "cluster"} <= set(dir(ecs))
    assert isinstance(early, vars(ecs)["ClusterSettingArgs"])
    assert dict(inspect.getmembers(ecs._inputs))["ClusterSettingArgs"] is type(early)


@use
def values_and_classes_are_pickled_by_name():
    import pulumi_aws.ecs as ecs

    setting = ecs.ClusterSettingArgs(name="a", value="b")
    for library in (pickle, dill):
        for value in (setting, ecs.Cluster, ecs.get_cluster, ecs.outputs.ClusterSetting):
            assert library.loads(library.dumps(value)) == value
    assert dill.loads(dill.dumps(ecs)) is ecs
    assert copy.deepcopy(setting) == setting


@use
def a_pickle_is_the_first_to_name_a_class():
    loaded = pickle.loads(b"cpulumi_aws.ecs._inputs\nClusterSettingArgs\n.")
    assert loaded is sys.modules["pulumi_aws.ecs"].ClusterSettingArgs


@use
def a_dynamic_provider_is_saved_with_what_it_takes_from_an_sdk():
    import pulumi_aws as aws

    setting = aws.ecs.ClusterSettingArgs(name="a", value="b")

    class Provider(dynamic.ResourceProvider):
        def create(self, props):
            outs = {"name": setting.name, "size": aws.rds.InstanceType.T3_MICRO.value}
            return dynamic.CreateResult("id", outs)

    restored = _pickling.restore(Stored.parse(dynamic.serialize_provider(Provider())))
    assert restored.create({}).outs == {"name": "a", "size": "db.t3.micro"}


@use
def annotations_resolve():
    import pulumi_aws.ecs as ecs

    hints = typing.get_type_hints(ecs.ClusterArgs.__init__)
    if sys.version_info < (3, 11):  # which leaves a name in quotes as it is, as in list["Args"]
        assert "ClusterSettingArgs" in repr(hints["settings"])
        return
    assert "pulumi_aws.ecs._inputs.ClusterSettingArgs" in repr(hints["settings"])
    hints = typing.get_type_hints(ecs.ClusterConfigurationArgsDict)
    assert "ecs._inputs.ClusterConfigurationExecuteCommand" in repr(hints)


@use
def source_and_help_are_found():
    import pulumi_aws.ecs as ecs

    assert "class ClusterSettingArgs:" in inspect.getsource(ecs.ClusterSettingArgs)
    assert inspect.getsource(ecs.ClusterSettingArgs.__init__).startswith("    def __init__(")
    assert inspect.getmodule(ecs.ClusterSettingArgs) is ecs._inputs
    assert "class QueuePolicy(" in pydoc.plain(
        pydoc.render_doc(importlib.import_module("pulumi_aws.sqs.queue_policy"))
    )


@use
def a_traceback_shows_the_line():
    import pulumi_aws.ecs as ecs

    with mock.patch("pulumi.set", side_effect=ValueError), pytest.raises(ValueError) as raised:
        ecs.ClusterSettingArgs(name="a", value="b")
    frame = traceback.extract_tb(raised.tb)[1]
    assert frame.filename == ecs._inputs.__file__
    assert frame.line == 'pulumi.set(__self__, "name", name)'


@use
def a_patch_is_seen_and_undone():
    import pulumi_aws as aws

    with mock.patch("pulumi_aws.sqs.Queue") as fake:
        assert aws.sqs.Queue is fake
        assert aws.sqs.queue.Queue is not fake
    assert aws.sqs.Queue is aws.sqs.queue.Queue
    with mock.patch("pulumi_aws.sqs.queue.QueueArgs") as fake:
        assert aws.sqs.Queue.__init__.__globals__["QueueArgs"] is fake
        assert aws.sqs.QueueArgs is not fake
    with mock.patch("pulumi_aws.sns", autospec=True):
        assert isinstance(aws.sns.Topic, mock.Mock)
    assert issubclass(aws.sns.Topic, pulumi_like.CustomResource)


@use
def a_patch_of_pulumi_does_not_stay_in_a_class():
    import pulumi_aws.sqs as sqs

    with mock.patch("pulumi.CustomResource"), mock.patch("pulumi.getter"):
        queue = sqs.Queue
    assert issubclass(queue, pulumi_like.CustomResource)
    assert inspect.isfunction(queue.arn.fget)


@use
def a_deleted_name_stays_deleted():
    import pulumi_aws.sqs as sqs

    del sqs.Queue
    assert not hasattr(sqs, "Queue")
    assert "Queue" not in dir(sqs)


@use
def a_reload_defines_everything_again():
    import pulumi_aws.sqs as sqs

    before = sqs.Queue
    assert importlib.reload(sqs.queue).Queue is not before
    assert sqs.Queue is before
    assert importlib.reload(sqs).Queue is sqs.queue.Queue


@use
def threads_get_the_same_classes():
    import pulumi_aws as aws

    sys.setswitchinterval(1e-5)
    start = threading.Barrier(6)

    def look(index):
        start.wait()
        if index == 0:
            dir(aws.ecs)
        return aws.ecs.Service, aws.ecs.ClusterSettingArgs, aws.ecs.outputs.ClusterSetting

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(look, range(6)))) == 1


@use
def a_transform_knows_a_type_that_nobody_named():
    def program():
        @pulumi_like.transform("aws:sqs/queue:Queue")
        def slow(r):
            r.props.delay_seconds = 5

        pulumi_like.CustomResource("aws:sqs/queue:Queue", "q")

    import pulumi_aws  # noqa: F401

    assert testing.run(program).resources[0].inputs["delaySeconds"] == 5


@use
def classes_load_after_the_switch_is_off():
    import pulumi_aws.sqs as sqs

    switch._switch.release()
    assert issubclass(sqs.Queue, pulumi_like.CustomResource)
    assert "pulumi" not in sys.modules


def _failure(name):
    try:
        USES[name]()
    except BaseException:
        return traceback.format_exc()


if __name__ == "__main__":
    compat.install()
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        print(json.dumps(dict(zip(USES, pool.map(_failure, USES, 1), strict=True))))
