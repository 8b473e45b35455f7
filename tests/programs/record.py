"""Records the requests of the example's two stacks, with the differential tests' recorder.

python -m tests.programs.record official|ours FOLDER
"""

import json
import runpy
import subprocess
import sys

import yaml

from tests.compat.differential import answers, worker
from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "shop"


def settings(stack):
    text = (EXAMPLE / stack / "Pulumi.prod.yaml").read_text()
    config = yaml.safe_load(text.replace("\n      secure: set-me", " correct-horse"))["config"]
    return {
        f"{answers.PROJECT}:{key.partition(':')[2]}": json.dumps(value).strip('"')
        for key, value in config.items()
    }


def serve(sdk, folder):
    """In the process that runs the programs."""
    sys.path.insert(0, folder)
    replies, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        stack, address, preview = json.loads(line)
        answers.CONFIG.clear()
        answers.CONFIG.update(settings(stack))
        answers.SECRET_KEYS[:] = []  # the engine's test has the real secret setting

        def program(stack=stack):
            if sdk == "ours":
                runpy.run_module("acme.rules")["apply"]()
            runpy.run_module(f"acme.{stack}", run_name="__main__")

        errors = getattr(worker, f"run_{sdk}")(program, address, preview)
        print(json.dumps(errors), file=replies, flush=True)


def main(sdk, folder):
    from tests.compat.differential import recorder  # which imports the official SDK

    outputs = yaml.safe_load((EXAMPLE / "app/mocks.yaml").read_text())["stack_references"]
    [outputs] = outputs.values()
    answers._OUTPUTS.update(
        {
            "pulumi:pulumi:StackReference": {
                "outputs": outputs | {"kubeconfig": answers.secret("clusters: []")},
                "secretOutputNames": ["kubeconfig"],
            },
            "aws:eks/cluster:Cluster": {
                "endpoint": "https://eks.example",
                "certificateAuthority": {"data": "Y2E="},
            },
            "aws:rds/instance:Instance": {"endpoint": "db.example:5432"},
            "aws:sqs/queue:Queue": {"url": "https://sqs.example"},
        }
    )
    answers.INVOKES["aws:rds/getEngineVersion:getEngineVersion"] = lambda _: {"version": "17.4"}
    command = [sys.executable, "-m", __spec__.name, sdk, folder, "serve"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as child:
        recordings = {
            f"{stack} {mode}": recorder.record(child, stack, mode == "preview")
            for stack in ("network", "app")
            for mode in ("preview", "update")
        }
    json.dump(recordings, sys.stdout)


if __name__ == "__main__":
    (serve if sys.argv[3:] else main)(*sys.argv[1:3])
