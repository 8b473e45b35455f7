"""`python -m benchmarks [NAME...]`: prints medians and ratios as a Markdown table."""

import argparse
import fnmatch
import signal
import statistics
import tempfile

from benchmarks.measurements import ALL, MEASUREMENTS, USUAL
from benchmarks.workspace import Workspace


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    names = ", ".join(measurement.name for measurement in MEASUREMENTS)
    parser.add_argument("names", nargs="*", help=f"patterns for: {names}")
    parser.add_argument("--repeat", type=int, default=3, help="runs of each (default: 3)")
    parser.add_argument("--without", action="append", default=[], choices=ALL)
    parser.add_argument("--chart", metavar="FILE", help="also draw the ratios (needs matplotlib)")
    options = parser.parse_args()
    patterns = options.names or [measurement.name for measurement in USUAL]
    chosen = [m for m in MEASUREMENTS if any(fnmatch.fnmatch(m.name, p) for p in patterns)]
    if not chosen:
        parser.error(f"there is no such measurement; choose from {names}")
    # A background job ignores SIGINT and hands that on. The CLI would then wait five seconds for
    # the official SDK's host to stop, and that would count as its time.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    print("| Work | Official | Ours | Floor | Official / ours | Ours / floor |")
    print("|---|--:|--:|--:|--:|--:|")
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(folder)
        for measurement in chosen:
            contenders = [each for each in measurement.contenders if each not in options.without]
            repeat = 1 if measurement.once else options.repeat
            rows.append((measurement, medians(workspace, measurement, contenders, repeat)))
            print(row(*rows[-1]), flush=True)
    if options.chart:
        from benchmarks import chart

        chart.draw(rows, options.chart)


def medians(workspace, measurement, contenders, repeat):
    """The contenders take turns, so that a busy moment of the machine hits them alike."""
    turns = [[measurement.take(workspace, each) for each in contenders] for _ in range(repeat)]
    return dict(zip(contenders, map(statistics.median, zip(*turns, strict=True)), strict=True))


def row(measurement, values):
    def amount(who):
        if who not in values:
            return ""
        value = values[who]
        return (f"{value:,.0f}" if value >= 100 else f"{value:.3g}") + f" {measurement.unit}"

    def ratio(above, below, digits):
        comparable = above in values and values.get(below, 0) > 0
        return f"{values[above] / values[below]:.{digits}f}x" if comparable else ""

    ratios = ratio("official", "ours", 1), ratio("ours", "floor", 2)
    return f"| {' | '.join([measurement.title, *map(amount, ALL), *ratios])} |"


if __name__ == "__main__":
    main()
