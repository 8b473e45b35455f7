"""Rules for security groups, instances and load balancers."""

from collections.abc import Iterator
from ipaddress import ip_network
from typing import Any

import pulumi_aws as aws

from pulumi_like import CheckedResource, Selected, check, transform

_FIREWALLS = (
    aws.ec2.SecurityGroup,
    aws.ec2.DefaultSecurityGroup,
    aws.ec2.SecurityGroupRule,
    aws.vpc.SecurityGroupIngressRule,
)
_MACHINES = (
    aws.ec2.Instance,
    aws.ec2.LaunchConfiguration,
    aws.ec2.LaunchTemplate,
    aws.ec2.SpotInstanceRequest,
)
_ADMIN_PORTS = (22, 3389)
_PRIVATE = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7")
#: By IP version, the widest public range that can still be one office's.
_WIDEST_PREFIX = {4: 16, 6: 48}


def apply() -> None:
    """Put these rules in force."""

    @check(*_FIREWALLS, id="EC2-1")
    def no_open_admin_port(r: CheckedResource) -> None:
        """SSH and RDP are not open to the internet."""
        for rule in _ingress_rules(r):
            # Ports first: the ranges of other rules do not matter, and may be unknown.
            ports = [port for port in _ADMIN_PORTS if _admits(rule, port)]
            if ports and (rule.prefix_list_id if "ip_protocol" in rule else rule.prefix_list_ids):
                r.warn(f"opens port {ports[0]} to a prefix list, whose ranges are not checked")
            for cidr in _ranges(rule) if ports else ():
                if _is_wide_and_public(cidr):
                    r.reject(f"opens port {ports[0]} to {cidr}")

    @transform(*_MACHINES)
    def require_metadata_tokens(r: Selected) -> None:
        if r.get("metadata_options.http_tokens") is None:
            r.set("metadata_options.http_tokens", "required")

    @check(*_MACHINES, id="EC2-2")
    def imdsv2(r: CheckedResource) -> None:
        """Instances serve their metadata only with a token (IMDSv2)."""
        is_served = r.get("metadata_options.http_endpoint") != "disabled"
        if is_served and r.get("metadata_options.http_tokens") != "required":
            r.reject("does not require a token for its metadata")

    @check(aws.lb.Listener, aws.alb.Listener, aws.elb.LoadBalancer, id="ELB-1")
    def no_plain_http(r: CheckedResource) -> None:
        """By default, a load balancer's HTTP listener only redirects to HTTPS."""
        if r.has("listeners"):
            if any(each.lb_protocol.upper() == "HTTP" for each in r.props.listeners):
                r.reject("serves plain HTTP")
        # The provider's default is HTTP, or HTTPS with a certificate. A gateway's has no port.
        elif r.props.port is not None:
            protocol = r.props.protocol or ("HTTPS" if r.props.certificate_arn else "HTTP")
            if protocol.upper() == "HTTP" and not all(map(_upgrades, r.props.default_actions)):
                r.reject("serves plain HTTP")


def _ingress_rules(r: CheckedResource) -> list[Any]:
    if r.has("ingress"):
        return list(r.get("ingress", []))
    return [] if r.has("type") and r.props.type != "ingress" else [r.props]


def _admits(rule: Any, port: int) -> bool:
    protocol = str(rule.ip_protocol if "ip_protocol" in rule else rule.protocol).lower()
    if protocol in ("-1", "all"):  # every port, whatever the range says
        return True
    return protocol in ("tcp", "6") and int(rule.from_port) <= port <= int(rule.to_port)


def _ranges(rule: Any) -> Iterator[str]:
    if "ip_protocol" in rule:
        yield from filter(None, (rule.cidr_ipv4, rule.cidr_ipv6))
    else:
        yield from rule.cidr_blocks or ()
        yield from rule.ipv6_cidr_blocks or ()


def _is_wide_and_public(cidr: str) -> bool:
    network = ip_network(cidr, strict=False)
    is_private = any(
        each.overlaps(network) and each.prefixlen <= network.prefixlen
        for each in map(ip_network, _PRIVATE)
    )
    return not is_private and network.prefixlen < _WIDEST_PREFIX[network.version]


def _upgrades(action: Any) -> bool:
    redirect = action.redirect if action.type == "redirect" else None
    return bool(redirect) and (redirect.protocol or "").upper() == "HTTPS"
