import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain.decisions import Merge
from claimgraph.domain.errors import InvalidInput
from claimgraph.domain.sheets import read_sheet

names = st.text('ab,;"|= é', min_size=1).map(str.strip).filter(bool)


@given(
    st.lists(st.tuples(names, names).filter(lambda pair: pair[0] != pair[1]), min_size=1),
    st.sampled_from(",;\t"),
    st.permutations(["Action", "subject", "TARGET", "notes"]),
)
def test_a_sheet_reads_the_same_however_it_is_saved(pairs, delimiter, columns):
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, delimiter=delimiter)
    writer.writeheader()
    writer.writerows({"Action": "Merge", "subject": a, "TARGET": b} for a, b in pairs)

    assert list(read_sheet(text.getvalue()).values()) == [
        Merge(source=a, target=b) for a, b in pairs
    ]


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("name,id\nA,B", "no header row"),
        ("action,subject,target\n", "no decisions"),
        ("action,subject,target\nmerg,A,B", "Line 2: the action 'merg'"),
        ("action,subject,target\npin,A,93", "Line 2: external_id"),
        ("action,subject,target\nmerge,Paris, Texas,Paris", "Line 2: too many cells"),
        ("action,subject,target,force\nmerge,A,B,perhaps", "Line 2: force"),
    ],
)
def test_a_mistake_is_named_with_its_line(rows, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        read_sheet(rows)
