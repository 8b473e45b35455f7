"""Adding a local package to a requirements.txt."""

import pytest

from pulumi_like._host.environments import requirements
from pulumi_like._host.errors import HostError

KEPT = "# pulumi-echo is café \\\npulumi-echo-extras==1\n-r pulumi_echo\npulumi_echo/sub\n\n"


@pytest.mark.parametrize(
    "pin",
    [
        "pulumi-echo\n",
        "  Pulumi_Echo >= 1, <2  # why\n",
        "pulumi.echo[all]; python_version > '3'\n",
        "pulumi-echo @ file:///old#egg=x\n",
        "pulumi-echo==1.0 \\\n    --hash=sha256:00 \\\n    --hash=sha256:11\n",
    ],
)
def test_a_pin_of_the_package_is_replaced(tmp_path, pin):
    file = tmp_path / "requirements.txt"
    file.write_bytes(f"{pin}{KEPT}last".encode())
    for _ in range(2):
        requirements.add(file, ["sdks/echo"], ["pulumi_echo"])
        assert file.read_bytes().decode() == f"{KEPT}last\nsdks/echo\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_the_encoding_and_line_endings_stay(tmp_path, encoding):
    def saved(text):
        return text.replace("\n", "\r\n").encode(encoding)

    file = tmp_path / "requirements.txt"
    file.write_bytes(saved(f"pulumi-echo==1\n{KEPT}"))
    requirements.add(file, ["sdks/echo"], ["pulumi_echo"])
    assert file.read_bytes() == saved(f"{KEPT}sdks/echo\n")


def test_a_file_that_is_cut_short_is_left_alone(tmp_path):
    file = tmp_path / "requirements.txt"
    file.write_bytes(data := "pulumi".encode("utf-16")[:-1])
    with pytest.raises(HostError, match="cannot be read"):
        requirements.add(file, ["sdks/echo"], [])
    assert file.read_bytes() == data
