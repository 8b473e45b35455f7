"""What every contender sends."""

#: Each of the three stack transforms adds one of these tags.
TAGS = ["owned", "billed", "audited"]


def values(index):
    """The 20 values of one resource."""
    return {
        "name": f"resource-{index}",
        "description": "a resource of about twenty values",
        "size": index,
        "enabled": True,
        "zones": ["a", "b", "c"],
        "tags": {"team": "payments", "env": "prod", "app": "shop", "tier": "web", "id": str(index)},
        "rules": [
            {"protocol": "tcp", "port": 80, "source": "10.0.0.0/16"},
            {"protocol": "tcp", "port": 443, "source": "10.0.0.0/16"},
        ],
        "backup": {"days": 7, "window": "03:00"},
    }
