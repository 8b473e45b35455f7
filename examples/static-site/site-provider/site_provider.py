"""A provider for the files of a static site."""

import hashlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from pulumi_like import provider


class Site(provider.Config):
    root: Path = provider.field(replace_on_change=True)
    """The folder that the site is published in."""


class File(provider.Resource):
    """One file of the site."""

    path: str = provider.field(replace_on_change=True)
    """Where the file goes, below the site's root."""
    content: str
    """Its text."""
    sha256: str = provider.computed()
    """The digest of its text, for use as an ETag."""

    def check(self) -> Iterator[provider.InvalidInput]:
        path = PurePosixPath(self.path)
        if path.is_absolute() or ".." in path.parts or str(path) != self.path or not path.name:
            yield provider.InvalidInput("must be a plain relative path, like a/b.html", "path")

    def preview(self) -> None:
        self.sha256 = digest(self.content)

    def create(self, site: Site) -> str:
        if (site.root / self.path).exists():
            raise provider.ProviderError(f"{self.path} exists already; import it or remove it")
        self.update(site)
        return self.path

    @classmethod
    def read(cls, id: str, site: Site) -> "File | None":
        if not (site.root / id).is_file():
            return None
        content = (site.root / id).read_bytes().decode()
        return cls(path=id, content=content, sha256=digest(content))

    def update(self, site: Site) -> None:
        file = site.root / self.path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(self.content.encode())
        self.sha256 = digest(self.content)

    def delete(self, site: Site) -> None:
        (site.root / self.path).unlink(missing_ok=True)


def list_files(site: Site, pattern: str = "*") -> list[str]:
    """The paths of the site's files that match a pattern, whether or not they are managed."""
    files = (file for file in site.root.rglob(pattern) if file.is_file())
    return sorted(file.relative_to(site.root).as_posix() for file in files)


def digest(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()


site = provider.Provider(
    "site", version="1.0.0", config=Site, resources=[File], functions=[list_files]
)
