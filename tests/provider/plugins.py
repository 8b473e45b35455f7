"""Adding plugins that are written in a test to its project."""

import yaml


def add_plugin(project, name, source, runtime="pylike"):
    project.write(f"{name}/PulumiPlugin.yaml", f"runtime: {runtime}\n")
    project.write(f"{name}/__main__.py", source)
    settings = yaml.safe_load((project.path / "Pulumi.yaml").read_text())
    others = settings.get("plugins", {}).get("providers", [])
    others = [plugin for plugin in others if plugin["name"] != name]
    project.settings(plugins={"providers": [*others, {"name": name, "path": f"./{name}"}]})
