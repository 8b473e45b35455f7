import os

import pulumi

pulumi.CustomResource(
    "echo:index:Thing",
    "site",
    {"all": pulumi.FileArchive("www"), "page": pulumi.FileAsset(os.path.join("www", "index.html"))},
)
