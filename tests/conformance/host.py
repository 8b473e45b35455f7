"""Our language host as the conformance suite runs it: on one interpreter, with no virtualenvs.

Only the way packages are installed differs from the real host. An SDK is "packed" by installing it
into a folder of its own, and a program imports from the folders in its requirements.txt.
"""

import hashlib
import os
import sys
import tempfile
from pathlib import Path

from pulumi_like._host import process
from pulumi_like._host.environments.environment import Environment
from pulumi_like._host.main import main
from pulumi_like._host.service import LanguageHost
from pulumi_like._protocol import pb_language as pb

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pulumi-like" / "sdks"


class ConformanceHost(LanguageHost):
    async def environment(self, info, *, plugin=False):
        requirements = Path(info.program_directory, "requirements.txt")
        lines = requirements.read_text().splitlines() if requirements.exists() else []
        folders = tuple(line for line in lines if os.path.isabs(line))
        return Environment.current()._replace(extra_paths=folders, package_paths=folders)

    async def InstallDependencies(self, request):
        yield pb.InstallDependenciesResponse()

    async def Link(self, request):
        return pb.LinkResponse()

    async def Pack(self, request):
        source = Path(request.package_directory)
        installed = CACHE / f"{source.name}-{_digest(source)}"
        if not installed.exists():
            CACHE.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
                target = Path(scratch, "sdk")
                install = ["uv", "pip", "install", "--offline", "--no-deps", "--no-build-isolation"]
                await process.run([*install, f"-p{sys.executable}", f"-t{target}", str(source)])
                target.rename(installed)
        return pb.PackResponse(artifact_path=str(installed))


def _digest(folder):
    digest = hashlib.sha256()
    for file in sorted(folder.rglob("*")):
        if file.is_file():
            digest.update(repr((str(file.relative_to(folder)), file.read_bytes())).encode())
    return digest.hexdigest()[:16]


if __name__ == "__main__":
    main(ConformanceHost)
