"""All of the company's rules, and the exemptions that it has granted.

Each check covers the types that it selects and no others. So none judges aws-native's types, spot
fleets, a listener's rules, or databases outside RDS.
"""

import pulumi_like
from company import access, data, network
from pulumi_like import transforms


def apply() -> None:
    """Put the rules in force for the current stack."""
    transforms.default_tags({"managed-by": "pulumi", "stack": pulumi_like.get_stack()})
    access.apply()
    data.apply()
    network.apply()

    pulumi_like.exempt("RDS-1", name="legacy", reason="being retired", until="2030-06-01")
