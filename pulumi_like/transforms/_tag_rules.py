"""What each cloud's documentation allows in the key and the value of a tag or a label."""

from __future__ import annotations

import re
import unicodedata

from pulumi_like._protocol.urn import package_of

#: Types on which `Team` and `team` are the same tag. In Azure they are on every type.
_CASELESS_AWS = re.compile(r"aws(-native)?:iam(/\w+)?:(Role|ServiceLinkedRole|User)")
#: The AWS services that refuse other characters than `_AWS_CHARACTERS`. EC2, for one, takes any.
_STRICT_AWS = re.compile(r"aws(-native)?:(iam|s3|rds|dynamodb)[/:].*")
_AWS_CHARACTERS = "_.:/=+-@"

_KUBERNETES_NAME = r"[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?"
_DNS_LABEL = r"[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_KUBERNETES_KEY = rf"((?=.{{1,253}}/){_DNS_LABEL}(\.{_DNS_LABEL})*/)?{_KUBERNETES_NAME}"


def ignores_case(type_: str) -> bool:
    """Whether keys that differ only in case are the same tag on a type."""
    return type_.startswith("azure") or bool(_CASELESS_AWS.fullmatch(type_))


def refusal(type_: str, key: str, value: str) -> str | None:
    """The rule by which a type's cloud would refuse a tag. None if we know of none."""
    package = package_of(type_)
    if package in ("aws", "aws-native"):
        return _aws(type_, key, value)
    if package in ("azure", "azure-native"):
        return _azure(key, value)
    if package in ("gcp", "google-native"):
        return _google(key, value)
    return _kubernetes(key, value) if package == "kubernetes" else None


def _aws(type_: str, key: str, value: str) -> str | None:
    if not 0 < len(key) <= 128 or len(value) > 256 or key.lower().startswith("aws:"):
        return "AWS takes keys of 1 to 128 characters that do not begin with aws:, values up to 256"
    if _STRICT_AWS.fullmatch(type_) and not all(
        unicodedata.category(each)[0] in "LZN" or each in _AWS_CHARACTERS for each in key + value
    ):
        return f"IAM, S3, RDS and DynamoDB take only letters, digits, spaces and {_AWS_CHARACTERS}"
    return None


def _azure(key: str, value: str) -> str | None:
    if not 0 < len(key) <= 512 or len(value) > 256 or set(key) & set("<>%&\\?/"):
        return "Azure takes names of 1 to 512 characters without <>%&\\?/, and values up to 256"
    return None


def _google(key: str, value: str) -> str | None:
    def is_letter(character: str) -> bool:
        return unicodedata.category(character) in ("Ll", "Lo")

    fits = all(is_letter(each) or each.isnumeric() or each in "_-" for each in key + value)
    if not (fits and 0 < len(key) <= 63 and len(value) <= 63 and is_letter(key[0])):
        return (
            "Google Cloud takes up to 63 lowercase letters, digits, _ and - in a label's key and "
            "value, and a key begins with a letter"
        )
    return None


def _kubernetes(key: str, value: str) -> str | None:
    if not (
        re.fullmatch(_KUBERNETES_KEY, key, re.ASCII)
        and re.fullmatch(f"({_KUBERNETES_NAME})?", value, re.ASCII)
    ):
        return (
            "Kubernetes takes up to 63 letters, digits, -, _ and . in a label's name and value, "
            "with a letter or a digit at each end"
        )
    return None
