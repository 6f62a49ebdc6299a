"""Changing the embedding model never mixes vectors."""

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from tokenizers.pre_tokenizers import Whitespace

from claimgraph.domain.errors import DatabaseUnavailable
from claimgraph.platform import database
from claimgraph.store import embeddings
from tests.support.surfaces import said

WORDS = ["[UNK]", "the", "pier", "is", "iron", "lamp", "brass"]
WIDTHS = "MATCH (p:Particle) RETURN DISTINCT size(p.embedding)"


@pytest.fixture
def switch_model(cli, tmp_path, monkeypatch):
    """Sets a tiny model of the given width, and afterwards moves the store back."""

    def switch(width):
        folder = tmp_path / f"tiny-{width}"
        (folder / "onnx").mkdir(parents=True)
        table = np.random.default_rng(0).normal(size=(len(WORDS), width)).astype(np.float32)
        graph = helper.make_graph(
            [helper.make_node("Gather", ["table", "input_ids"], ["tokens"])],
            "tiny",
            [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, None])],
            [helper.make_tensor_value_info("tokens", TensorProto.FLOAT, [1, None, width])],
            [numpy_helper.from_array(table, "table")],
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
        onnx.save(model, folder / "onnx" / "model_quantized.onnx")
        tokenizer = Tokenizer(
            WordLevel({word: n for n, word in enumerate(WORDS)}, unk_token="[UNK]")
        )
        tokenizer.pre_tokenizer = Whitespace()
        tokenizer.save(folder / "tokenizer.json")
        monkeypatch.setenv("CLAIMGRAPH_EMBEDDING_MODEL", str(folder))

    yield switch
    monkeypatch.delenv("CLAIMGRAPH_EMBEDDING_MODEL")
    cli("db", "reembed")


@pytest.mark.parametrize("width", [384, 16])
def test_another_model_is_refused_until_the_store_is_reembedded(
    cli, db, notes, switch_model, width
):
    cli.state(said("the pier is iron"), said("the lamp is brass"))
    switch_model(width)

    for error in (
        cli.error("query", "lamp"),
        cli.error("assert", "-", stdin='{"content": "x", "source": {"uri": "y"}}'),
        cli.error("add", notes("a.md", "Harbour Town has two piers.")),
    ):
        assert "all-MiniLM-L6-v2" in error["message"]
        assert f"tiny-{width}" in error["message"]
        assert "db reembed" in error["hint"]

    assert cli("db", "reembed")["particles"] == 2
    assert db(WIDTHS) == [width]
    (best, _) = cli("query", "the lamp is brass")["hits"]
    assert (best["particle"]["content"], best["relevance"]) == (
        "the lamp is brass",
        pytest.approx(1, abs=1e-4),
    )


def test_an_interrupted_change_blocks_searches_and_resumes(cli, db, switch_model, monkeypatch):
    cli.state(said("the pier is iron"), said("the lamp is brass"), said("the lamp is iron"))
    switch_model(16)
    real_replace = embeddings.replace

    async def replace_then_fail(*arguments):
        await real_replace(*arguments)
        raise DatabaseUnavailable("The connection dropped.")

    with monkeypatch.context() as patch:
        patch.setattr(database, "_REEMBED_BATCH", 1)
        patch.setattr(embeddings, "replace", replace_then_fail)
        cli.error("db", "reembed")

    assert "part way" in cli.error("query", "lamp")["message"]
    assert cli("db", "reembed")["particles"] == 2
    assert db(WIDTHS) == [16]
    assert len(cli.found("lamp")) == 3
