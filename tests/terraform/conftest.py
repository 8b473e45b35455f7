import os
import tempfile

import pytest

from tests.terraform.helpers import OFFLINE, Workspace, short_folder, sockets_in


@pytest.fixture
def temporary(monkeypatch, tmp_path_factory):
    """The temporary folder of this process and its plugins, in which no socket may be left."""
    tmp_path_factory.getbasetemp()  # or pytest might put its own folders in this short-lived one
    with short_folder() as folder:
        for name, value in {**OFFLINE, "TMPDIR": folder}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield folder
        # Windows has no signal that asks a plugin to end, so a test may leave its empty folder.
        assert [path for path in sockets_in(folder) if os.name == "posix" or os.listdir(path)] == []


@pytest.fixture
def tofu(tmp_path, temporary):
    return Workspace(tmp_path, temporary)
