"""The table of probes in docs/rules.md, and a resource to try it on. A pack imports this too."""

import re

import pulumi_like as pulumi


def declare(aws, opts=None):
    aws.s3.Bucket(
        "b",
        force_destroy=pulumi.Output.secret(True),
        versioning={"mfa_delete": False},
        cors_rules=[{"allowed_methods": ["GET"], "allowed_origins": ["*"]}],
        tags={"a.b": "dot", "c\\d": "backslash", "cost_center": "1"},
        opts=opts,
    )


def _rows(root):
    page = (root / "docs/rules.md").read_text(encoding="utf-8")
    section = page.partition("\n## Reading a resource\n")[2].partition("\n## ")[0]
    return re.findall(r"^\| [^|]* \| `(.+)` \| (?:`(.+)`|An error.*) \|$", section, re.MULTILINE)


def expected(root):
    rows = dict(_rows(root))
    assert len(rows) > 10
    return rows


def answers(r, probes=None):
    """The `repr` of each probe's value, or nothing if it is an error that suggests a name."""
    if probes is None:
        from tests.support import ROOT

        probes = expected(ROOT)
    found = {}
    for probe in probes:
        try:
            found[probe] = repr(eval(probe, {"r": r}))
        except pulumi.RunError as error:
            found[probe] = "" if "did you mean 'force_destroy'" in str(error) else str(error)
    return found
