import json

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from tokenizers.pre_tokenizers import Whitespace

from claimgraph.domain.errors import ModelUnavailable
from claimgraph.domain.judging import Verdict
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.judges.nli import NliJudge
from tests.judges.support import said

LABELS = ("NEUTRAL", "CONTRADICTION", "ENTAILMENT")
OFFLINE = Downloader(Reporter(), offline=True)


def build_model(folder):
    """A model whose label is whichever the premise opens with."""
    (folder / "onnx").mkdir()
    graph = helper.make_graph(
        [
            helper.make_node("Gather", ["input_ids", "first"], ["word"], axis=1),
            helper.make_node("Gather", ["table", "word"], ["logits"]),
        ],
        "tiny",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, None])],
        [helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, 3])],
        [
            numpy_helper.from_array(np.array(0), "first"),
            numpy_helper.from_array(9 * np.eye(3, dtype=np.float32), "table"),
        ],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    onnx.save(model, folder / "onnx" / "model.onnx")
    tokenizer = Tokenizer(
        WordLevel({word: n for n, word in enumerate(LABELS)}, unk_token="NEUTRAL")
    )
    tokenizer.pre_tokenizer = Whitespace()
    tokenizer.save(folder / "tokenizer.json")
    (folder / "config.json").write_text(json.dumps({"id2label": dict(enumerate(LABELS))}))


async def test_a_verdict_must_hold_both_ways_round(tmp_path):
    build_model(tmp_path)
    judge = NliJudge(str(tmp_path), tmp_path, OFFLINE)
    expected = {
        ("CONTRADICTION is red", "CONTRADICTION is " + "blue " * 600): Verdict.CONTRADICTION,
        ("CONTRADICTION uses Postgres", "CONTRADICTION uses Redis"): Verdict.UNSURE,
        ("ENTAILMENT", "ENTAILMENT"): Verdict.PARAPHRASE,
        ("CONTRADICTION", "NEUTRAL"): Verdict.UNSURE,
        ("ENTAILMENT", "NEUTRAL"): Verdict.DISTINCT,
    }
    pairs = [(said(first), said(second)) for first, second in expected]
    assert await judge.judge(pairs) == list(expected.values())
    assert await judge.judge([pair[::-1] for pair in pairs]) == list(expected.values())


async def test_a_missing_model_is_an_error_only_once_it_is_needed(tmp_path):
    for model, problem in (("someone/nli", "CLAIMGRAPH_OFFLINE"), (str(tmp_path), "config.json")):
        judge = NliJudge(model, tmp_path, OFFLINE)
        assert await judge.judge([]) == []
        with pytest.raises(ModelUnavailable, match=problem):
            await judge.judge([(said("A."), said("B."))])
