"""A small site. `pulumi up` writes it to the folder that `site:root` names."""

import html

import pulumi_like as pulumi

config = pulumi.Config()


class File(pulumi.CustomResource):
    """`pulumi package add ./site-provider` would generate a class like this one."""

    sha256: pulumi.Output[str]

    def __init__(
        self,
        name: str,
        path: pulumi.Input[str],
        content: pulumi.Input[str],
        opts: pulumi.ResourceOptions | None = None,
    ) -> None:
        inputs = {"path": path, "content": content, "sha256": None}
        super().__init__("site:index:File", name, inputs, opts)


style_path = config.get("stylePath") or "style.css"
style = File("style", style_path, "body { font-family: sans-serif }\n")

index = File(
    "index",
    "index.html",
    pulumi.Output.format(
        '<!doctype html>\n<link rel="stylesheet" href="{}?v={}">\n<h1>{}</h1>\n',
        html.escape(style_path),
        style.sha256.apply(lambda digest: digest[:8]),
        html.escape(config.require("title")),
    ),
)

# To take over a robots.txt that is there already: `pulumi config set adoptRobots true`.
if config.get_bool("adoptRobots"):
    File("robots", "robots.txt", "User-agent: *\n", pulumi.ResourceOptions(import_="robots.txt"))

pulumi.export("etag", index.sha256)
