"""One transform that makes several edits in the same collections."""

import pulumi_like as pulumi
from pulumi_like import testing


def test_each_transform_is_credited_with_its_own_edits_only():
    def program():
        for mark in "xy":

            @pulumi.transform("test:*")
            def edit(r, mark=mark):
                r.props.open["a"] += mark
                r.props.open["b"].append(mark)
                r.props.hidden[mark] = r.props.hidden[mark * 2] = "new"

        props = {"open": {"a": "", "b": []}, "hidden": pulumi.Output.secret({"z": "old"})}
        pulumi.CustomResource("test:index:Thing", "thing", props)

    (thing,) = testing.run(program).resources
    assert thing.inputs["open"] == {"a": "xy", "b": ["x", "y"]}
    assert sorted(thing.inputs["hidden"]) == ["x", "xx", "y", "yy", "z"]
    assert [(change.path, change.before, change.after) for change in thing.changes] == [
        ("hidden", "[secret]", "[secret]"),
        ("open.a", "", "x"),
        ("open.b[0]", None, "x"),
        ("hidden", "[secret]", "[secret]"),
        ("open.a", "x", "xy"),
        ("open.b[1]", None, "y"),
    ]
