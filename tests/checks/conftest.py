"""The fixtures that the tests of checks share."""

from tests.transforms.conftest import aws

__all__ = ["aws"]
