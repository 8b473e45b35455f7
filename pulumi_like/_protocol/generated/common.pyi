# Written by proto/generate.py. Do not edit.
# mypy: ignore-errors
from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Alias(_message.Message):
    __slots__ = ("urn", "spec")
    class Spec(_message.Message):
        __slots__ = ("name", "type", "stack", "project", "parentUrn", "noParent")
        NAME_FIELD_NUMBER: _ClassVar[int]
        TYPE_FIELD_NUMBER: _ClassVar[int]
        STACK_FIELD_NUMBER: _ClassVar[int]
        PROJECT_FIELD_NUMBER: _ClassVar[int]
        PARENTURN_FIELD_NUMBER: _ClassVar[int]
        NOPARENT_FIELD_NUMBER: _ClassVar[int]
        name: str
        type: str
        stack: str
        project: str
        parentUrn: str
        noParent: bool
        def __init__(self, name: _Optional[str] = ..., type: _Optional[str] = ..., stack: _Optional[str] = ..., project: _Optional[str] = ..., parentUrn: _Optional[str] = ..., noParent: _Optional[bool] = ...) -> None: ...
    URN_FIELD_NUMBER: _ClassVar[int]
    SPEC_FIELD_NUMBER: _ClassVar[int]
    urn: str
    spec: Alias.Spec
    def __init__(self, urn: _Optional[str] = ..., spec: _Optional[_Union[Alias.Spec, _Mapping]] = ...) -> None: ...

class CheckFailure(_message.Message):
    __slots__ = ("property", "reason")
    PROPERTY_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    property: str
    reason: str
    def __init__(self, property: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class CallResponse(_message.Message):
    __slots__ = ("returnDependencies", "failures")
    class ReturnDependencies(_message.Message):
        __slots__ = ("urns",)
        URNS_FIELD_NUMBER: _ClassVar[int]
        urns: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, urns: _Optional[_Iterable[str]] = ...) -> None: ...
    class ReturnDependenciesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: CallResponse.ReturnDependencies
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[CallResponse.ReturnDependencies, _Mapping]] = ...) -> None: ...
    RETURN_FIELD_NUMBER: _ClassVar[int]
    RETURNDEPENDENCIES_FIELD_NUMBER: _ClassVar[int]
    FAILURES_FIELD_NUMBER: _ClassVar[int]
    returnDependencies: _containers.MessageMap[str, CallResponse.ReturnDependencies]
    failures: _containers.RepeatedCompositeFieldContainer[CheckFailure]
    def __init__(self, returnDependencies: _Optional[_Mapping[str, CallResponse.ReturnDependencies]] = ..., failures: _Optional[_Iterable[_Union[CheckFailure, _Mapping]]] = ..., **kwargs) -> None: ...

__all__ = [
    "Alias",
    "CheckFailure",
    "CallResponse",
]
