"""Print a seeded sample of the verbatim extractor's claims, for reading and judging.

    uv run python -m benchmarks.verbatim_sample NOTES_FOLDER --seed 1
    uv run python -m benchmarks.verbatim_sample passages.jsonl --field response --seed 1

A star marks the grammatical subject. `--dropped` samples the sentences that were not kept.
"""

import argparse
import json
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from claimgraph.documents.chunks import cut
from claimgraph.documents.read import SUFFIXES, read_document
from claimgraph.domain.claims import Role
from claimgraph.domain.documents import Document
from claimgraph.domain.extraction import Candidate, Passage
from claimgraph.domain.names import fold, opening_words
from claimgraph.domain.resolution import Topics
from claimgraph.extractors.verbatim.extractor import Dropped, Verdict, judge


def read_documents(path: Path, field: str) -> list[Document]:
    if path.suffix == ".jsonl":
        lines = path.read_text(encoding="utf-8").splitlines()
        return [read_document(json.loads(line)[field].encode(), "") for line in lines]
    files = [file for file in sorted(path.rglob("*")) if file.suffix.lower() in SUFFIXES]
    return [read_document(file.read_bytes(), file.name) for file in files or [path]]


def verdicts(documents: list[Document]) -> Iterator[Verdict]:
    """Judge every sentence, with the documents' topics as the known subjects."""
    known = Topics(document.topic for document in documents if document.topic).spellings
    for document in documents:
        for chunk in cut(document.text, document.markup):
            words, folded = opening_words(chunk.text), fold(chunk.text)
            names = {
                key: spelling
                for key, spelling in known.items()
                if key.partition(" ")[0] in words and key in folded
            }
            yield from judge(
                Passage(
                    chunk,
                    document.markup,
                    document.title,
                    document.topic,
                    document.published_at,
                    names,
                )
            )


def describe(verdict: Candidate | Dropped) -> str:
    if isinstance(verdict, Dropped):
        return f"({verdict.reason}) {verdict.text}"
    claim = verdict.claim
    names = ("*" * (each.role is Role.SUBJECT) + each.topic.name for each in claim.mentions)
    return f"{claim.content} [{'; '.join(names)}] {claim.confidence}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("path", type=Path, help="a file, a folder, or JSON Lines of passages")
    parser.add_argument("--field", default="response", help="the passage's key in JSON Lines")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--dropped", action="store_true")
    options = parser.parse_args()

    started = time.perf_counter()
    judged = list(verdicts(read_documents(options.path, options.field)))
    seconds = time.perf_counter() - started
    kept = [verdict for verdict in judged if isinstance(verdict, Candidate)]
    dropped = [verdict for verdict in judged if isinstance(verdict, Dropped)]

    pool: Sequence[Candidate | Dropped] = dropped if options.dropped else kept
    sample = random.Random(options.seed).sample(pool, min(options.size, len(pool)))
    for number, verdict in enumerate(sample, 1):
        print(f"{number}. {describe(verdict)}")
    print(f"\nKept {len(kept):,} of {len(judged):,} sentences in {seconds:.1f} s.")
    reasons = Counter(verdict.reason for verdict in dropped).most_common()
    print("Dropped:", ", ".join(f"{reason} {count}" for reason, count in reasons))


if __name__ == "__main__":
    main()
