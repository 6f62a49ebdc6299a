"""Recall on Fool Me Twice: its claims are the questions, its evidence sentences the store.

uv run python -m benchmarks.retrieval
"""

from statistics import fmean

from benchmarks.harness import assert_claims, own_store, read_rows, served
from claimgraph.domain.claims import content_key

QUERY = """
query ($question: String!) {
  query(question: $question, topK: 10) { hits { particle { content } } }
}"""


def main() -> None:
    rows = read_rows("fm2/dev.jsonl.gz")
    evidence = {
        sentence["text"]
        for row in rows
        for sentence in row["gold_evidence"] + row["retrieved_evidence"]
    }
    with own_store(None):
        source = {"uri": "https://example.org/fm2"}
        assert_claims({"content": text, "source": source} for text in sorted(evidence))
        recalls = []
        with served() as graphql:
            for row in rows:
                hits = graphql(QUERY, question=row["text"])["query"]["hits"]
                found = {content_key(hit["particle"]["content"]) for hit in hits}
                gold = {content_key(sentence["text"]) for sentence in row["gold_evidence"]}
                recalls.append(len(found & gold) / len(gold))
    print(f"{len(rows):,} questions, {len(evidence):,} sentences: recall@10 {fmean(recalls):.3f}")


if __name__ == "__main__":
    main()
