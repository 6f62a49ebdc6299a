"""How often lint doubts a right Wikidata id and a wrong one, on a subject with one claim.

uv run python -m benchmarks.link_lint
"""

from benchmarks.linking_rows import PUBLIC_SETS, labelled_rows
from claimgraph.domain.lint import LINK_MISMATCH_THRESHOLD
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.providers.embedding import OnnxEmbedder
from claimgraph.settings import DEFAULT_EMBEDDING_MODEL, Settings

THRESHOLDS = sorted({0.05, 0.10, 0.15, 0.25, LINK_MISMATCH_THRESHOLD})


def main() -> None:
    embedder = OnnxEmbedder(DEFAULT_EMBEDDING_MODEL, Settings().cache, Downloader(Reporter()))
    rows = labelled_rows()
    print(f"{'Doubted below a cosine of':<32}", *(f"{each:6.2f}" for each in THRESHOLDS))
    for name in PUBLIC_SETS:
        cosines: dict[bool, list[float]] = {True: [], False: []}
        for row in (row for row in rows if row["set"] == name):
            # The right candidate, and the wrong one that the search ranks highest.
            chosen = {
                each["id"] == row["gold"]: each["description"]
                for each in reversed(row["candidates"])
                if each.get("description")
            }
            claim, *described = embedder.embed([row["sentence"], *chosen.values()])
            for is_right, vector in zip(chosen, described, strict=True):
                cosines[is_right].append(float(claim @ vector))
        for is_right, found in cosines.items():
            title = f"{name}, {len(found)} {'right' if is_right else 'wrong'}"
            shares = (sum(c < threshold for c in found) / len(found) for threshold in THRESHOLDS)
            print(f"{title:<32}", *(f"{share:6.1%}" for share in shares))


if __name__ == "__main__":
    main()
