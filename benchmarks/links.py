"""Load claims, and time the search for those that say the same.

uv run python -m benchmarks.links [--claims 20000] [--keep FOLDER]
"""

import argparse
import json
from functools import partial
from pathlib import Path

from benchmarks.harness import claimgraph, own_store, report, seconds
from benchmarks.scale import load, sentences

SAMPLES = 5
COMMANDS = (("suggest", "--all"), ("suggest", "--all", "--json"), ("dedup",))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=20_000)
    parser.add_argument("--keep", type=Path, help="keep the store here, and reuse it next time")
    options = parser.parse_args()
    with own_store(options.keep):
        load(sentences()[: options.claims])
        found = json.loads(claimgraph("links", "suggest", "--all", "--json"))
        print(f"{len(found['suggestions']):,} pairs among {found['claims_compared']:,} claims")
        for arguments in COMMANDS:
            samples = [seconds(partial(claimgraph, "links", *arguments)) for _ in range(SAMPLES)]
            report(f"`links {' '.join(arguments)}`", samples)


if __name__ == "__main__":
    main()
