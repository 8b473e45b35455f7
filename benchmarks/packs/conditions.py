"""Twenty rules that both packs apply to every resource. Each says what must hold of its values."""

import time

TYPE = "pulumi:index:Stash"

CONDITIONS = {
    "name-prefix": lambda v: v["name"].startswith("resource-"),
    "name-length": lambda v: len(v["name"]) <= 63,
    "name-case": lambda v: v["name"].islower(),
    "described": lambda v: len(v["description"]) > 10,
    "size-positive": lambda v: v["size"] >= 0,
    "size-not-13": lambda v: v["size"] != 13,
    "enabled": lambda v: v["enabled"],
    "several-zones": lambda v: len(v["zones"]) >= 2,
    "known-zones": lambda v: all(zone in "abcd" for zone in v["zones"]),
    "team-tag": lambda v: v["tags"]["team"] == "payments",
    "env-tag": lambda v: v["tags"]["env"] in ("dev", "prod"),
    "app-tag": lambda v: "app" in v["tags"],
    "few-tags": lambda v: len(v["tags"]) <= 50,
    "no-ssh": lambda v: all(rule["port"] != 22 for rule in v["rules"]),
    "no-rdp": lambda v: all(rule["port"] != 3389 for rule in v["rules"]),
    "tcp-only": lambda v: all(rule["protocol"] == "tcp" for rule in v["rules"]),
    "not-open": lambda v: all(rule["source"] != "0.0.0.0/0" for rule in v["rules"]),
    "few-rules": lambda v: len(v["rules"]) <= 60,
    "backup-days": lambda v: v["backup"]["days"] >= 7,
    "backup-at-night": lambda v: v["backup"]["window"] < "06:00",
}


def cpu_so_far():
    """What a pack reports last: the CPU time of its process, start-up included."""
    return f"cpu={time.process_time()}"
