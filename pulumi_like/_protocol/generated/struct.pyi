# Written by proto/generate.py. Do not edit.
# mypy: ignore-errors
from google.protobuf.struct_pb2 import DESCRIPTOR as DESCRIPTOR, Struct, Value, ListValue, NullValue, NULL_VALUE

__all__ = [
    "Struct",
    "Value",
    "ListValue",
    "NullValue",
    "NULL_VALUE",
]
