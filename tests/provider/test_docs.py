"""The code in docs/providers.md."""

from pulumi_like._protocol.values import Secret
from tests.support.docs import block, blocks

PAGE = "docs/providers.md"


def files_of_the_page():
    """The blocks that open with the name of their file."""
    named = (each.code for each in blocks(PAGE) if each.code.startswith("# "))
    return {code.splitlines()[0].removeprefix("# "): code for code in named}


def test_the_test_passes(tmp_path, monkeypatch):
    for name, code in files_of_the_page().items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(block(PAGE, "def test_the_notebook"), names)
    names["test_the_notebook_has_a_note_for_each_page"]()
    assert (tmp_path / "notes.d/book-1.txt").read_text() == "The end"


def test_the_package_and_the_dynamic_resource_deploy(project):
    files = files_of_the_page()
    files["__main__.py"] += block(PAGE, "class TokenProvider")
    for name, code in files.items():
        project.write(name, code)
    project.settings()

    project.up()
    outputs = project.export().outputs
    assert outputs["size"] == 17
    assert isinstance(outputs["token"], Secret)
    assert len(outputs["token"].value) == 32

    project.destroy()
    assert list((project.path / "notes.d").iterdir()) == []
