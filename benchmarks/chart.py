"""A bar chart of how many times less each piece of work takes than on the official SDK."""

from matplotlib import rc_context
from matplotlib.figure import Figure


def draw(rows, path):
    # The lazy import would dwarf the other bars, and says the least.
    rows = [
        (m.title.replace("`", ""), v["official"] / v["ours"])
        for m, v in rows
        if "official" in v and m.name != "import"
    ]
    figure = Figure(figsize=(9, 0.8 + 0.3 * len(rows)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(*zip(*reversed(rows), strict=True), color="#3b6ea5")
    axes.bar_label(bars, fmt="%.1fx", padding=3)
    axes.axvline(1, color="#555", linewidth=0.8)
    axes.set_xlabel("official SDK / pulumi_like (higher is better)")
    axes.spines[["top", "right"]].set_visible(False)
    axes.margins(x=0.08, y=0.01)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "chart"}):
        figure.savefig(path, metadata={"Date": None} if path.endswith(".svg") else None)
