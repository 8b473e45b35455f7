# Written by proto/generate.py. Do not edit.
# mypy: ignore-errors
from google.protobuf.empty_pb2 import DESCRIPTOR as DESCRIPTOR, Empty

__all__ = [
    "Empty",
]
