"""The static-site example, through its whole life on the real CLI."""

import hashlib

from tests.support import ROOT


def test_site_is_created_updated_replaced_repaired_imported_and_destroyed(project):
    project.copy_from(ROOT / "examples/static-site")
    public = project.path / "public"
    index = public / "index.html"

    project.preview()
    assert not public.exists()
    assert project.up().changes == {"create": 3}
    assert "<h1>Field notes</h1>" in index.read_text()
    assert project.state().outputs == {"etag": hashlib.sha256(index.read_bytes()).hexdigest()}

    project.config({"title": "Q&A"})
    assert project.up().changed == [("update", "index")]
    assert "<h1>Q&amp;A</h1>" in index.read_text()

    project.config({"stylePath": "css/main.css"})
    assert project.up().changes == {"replace": 1, "update": 1, "same": 1}
    assert (public / "css/main.css").exists()
    assert not (public / "style.css").exists()

    published = index.read_text()
    index.write_text("defaced")
    (public / "css/main.css").unlink()
    project.refresh()
    assert project.state()["index"]["outputs"]["content"] == "defaced"
    assert "style" not in project.state().names
    assert sorted(project.up().changed) == [("create", "style"), ("update", "index")]
    assert index.read_text() == published

    (public / "robots.txt").write_text("User-agent: *\n")
    project.config({"adoptRobots": True})
    assert project.up().changed == [("import", "robots")]
    project.pulumi("up", "--yes", "--skip-preview", "--refresh", "--expect-no-changes")

    project.destroy()
    assert [path for path in public.rglob("*") if path.is_file()] == []
    assert project.leftovers() == []
