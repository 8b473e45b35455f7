"""What each cloud's documentation allows in the key and the value of a tag or a label."""

from __future__ import annotations

import re
import unicodedata

from pulumi_like._protocol.urn import package_of
from pulumi_like._sdk.values.selectors import shortened

#: Types on which `Team` and `team` are the same tag. In Azure they are on every type.
_CASELESS_AWS = re.compile(r"aws(-native)?:iam(/\w+)?:(Role|ServiceLinkedRole|User)")
#: The modules of AWS services whose API reference allows no other characters than letters, digits,
#: spaces and `_AWS_CHARACTERS`. EC2, for one, takes any.
_STRICT_AWS = re.compile(
    r"aws(-native)?:(acm|acmpca|alb|amp|amplify|appstream|certificatemanager|cloudfront"
    r"|cloudwatch/logGroup|directconnect|directoryservice|dynamodb|ecs|efs|elasticloadbalancingv2"
    r"|elb|fms|fsx|iam|lambda|lb|logs|mwaa|organizations|rds|s3|s3control|sagemaker|servicecatalog"
    r"|ssm|ssoadmin|wafv2)[/:].*"
)
_AWS_CHARACTERS = "_.:/=+-@"

#: Azure's services that refuse more names than the rest: their types, those names, and the rule.
_STRICT_AZURE = (
    (r"storage:(Storage)?Account", r".{129}", "a storage account takes names of up to 128"),
    (r"dns:Zone", r"^\d|[ ()]", "a DNS zone takes no name with a space, ( or ), or a digit first"),
    (
        r"network:TrafficManagerProfile|trafficmanager:Profile",
        r"^\d|[ #:]",
        "Traffic Manager takes no name with a space, # or :, or a digit first",
    ),
    (r"frontdoor:Front[Dd]oor", r"[#:]", "Front Door takes no name with # or :"),
)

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
        return _azure(type_, key, value)
    if package in ("gcp", "google-native"):
        return _google(key, value)
    return _kubernetes(key, value) if package == "kubernetes" else None


def _aws(type_: str, key: str, value: str) -> str | None:
    if not 0 < len(key) <= 128 or len(value) > 256 or key.lower().startswith("aws:"):
        return "AWS takes keys of 1 to 128 characters that do not begin with aws:, values up to 256"
    if _STRICT_AWS.fullmatch(type_) and not all(
        unicodedata.category(each)[0] in "LZN" or each in _AWS_CHARACTERS for each in key + value
    ):
        return f"an AWS service takes only letters, digits, spaces and {_AWS_CHARACTERS}"
    return None


def _azure(type_: str, key: str, value: str) -> str | None:
    if not 0 < len(key) <= 512 or len(value) > 256 or set(key) & set("<>%&\\?/"):
        return "Azure takes names of 1 to 512 characters without <>%&\\?/, and values up to 256"
    kind = shortened(type_).partition(":")[2]
    for kinds, refused, rule in _STRICT_AZURE:
        if re.fullmatch(kinds, kind) and re.search(refused, key):
            return rule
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
