"""`python -m benchmarks.examples CLONE`: CPU time of Pulumi's public examples, for both SDKs.

CLONE is a checkout of github.com/pulumi/examples. Each Python program for AWS, Azure, GCP and
Kubernetes counts if it runs on the official SDK, with the SDKs that are installed, against a
monitor that only echoes. Run it without a network, since some of them download things.
"""

import argparse
import asyncio
import shutil
import statistics
import tempfile
from pathlib import Path

from benchmarks.hosted import run_folder
from benchmarks.workspace import Workspace

CLOUDS = ("aws", "azure", "classic-azure", "gcp", "kubernetes")
SETTINGS = {"aws:region": "us-east-2", "gcp:project": "bench", "gcp:region": "us-central1"}
#: The official SDK hangs on some programs that fail.
MOST_SECONDS = 20
PROVIDER_SDKS = ("pulumi_[!l]*",)


def cpu(workspace, contender, folder, env=None):
    run = run_folder(workspace, contender, folder, SETTINGS, env or workspace.env)
    try:
        usage, monitor = asyncio.run(asyncio.wait_for(run, MOST_SECONDS))
    except asyncio.TimeoutError:
        return None
    return usage.cpu if usage and monitor.registered else None


def ratios(workspace, folder, repeat):
    """Warm, and then with no bytecode for the provider SDKs and no index. None if it cannot run."""
    if cpu(workspace, "official", folder) is None:
        return None
    if cpu(workspace, "ours", folder) is None:
        raise SystemExit(f"{folder.name} runs only on the official SDK")
    turns = [[cpu(workspace, who, folder) for who in ("official", "ours")] for _ in range(repeat)]
    times = list(map(statistics.median, zip(*turns, strict=True)))
    for who in ("official", "ours"):
        with workspace.just_installed(PROVIDER_SDKS) as env:
            times.append(cpu(workspace, who, folder, env))
    return times[:2], times[2:]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.examples", description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--repeat", type=int, default=3, help="warm runs of each (default: 3)")
    options = parser.parse_args()
    files = (f for cloud in CLOUDS for f in options.clone.glob(f"{cloud}-py-*/**/Pulumi.yaml"))
    print("| Example | Official / ours | With no bytecode for provider SDKs |\n|---|--:|--:|")
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Workspace(scratch)
        for source in sorted(file.parent for file in files):
            name = source.relative_to(options.clone)
            folder = Path(scratch, "examples", name)
            # With a lock file, our host would give it an environment of its own.
            locks = shutil.ignore_patterns("*.lock")
            shutil.copytree(source, folder, ignore=locks, dirs_exist_ok=True)
            if row := ratios(workspace, folder, options.repeat):
                rows.append(row)
                cells = (f"{a:.2f} s / {b:.2f} s = {a / b:.1f}x" for a, b in row)
                print(f"| {name} | {' | '.join(cells)} |", flush=True)
    means = (statistics.geometric_mean(a / b for a, b in each) for each in zip(*rows, strict=True))
    print(f"| Geometric mean of {len(rows)} | {' | '.join(f'{mean:.1f}x' for mean in means)} |")


if __name__ == "__main__":
    main()
