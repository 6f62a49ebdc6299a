import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.documents.chunks import MAX_CHUNK_CHARS, MAX_FENCE_CHARS, cut
from claimgraph.domain.documents import Chunk, Markup

PIECES = [
    "# Head\n",
    "\n",
    "\n\n",
    "```\n",
    "- item\n",
    "> ",
    "    ",
    "\f",
    "\r",
    "语。",
    "x" * 2500,
]


def paragraph(number):
    return f"Gauge {number} was read at dawn. " * (5 + number * 7 % 11)


def sections(count):
    return "".join(f"## Part {number}\n\n{paragraph(number)}\n\n" for number in range(count))


@given(
    st.lists(st.sampled_from([*PIECES, paragraph(3) * 9]), max_size=40).map("".join),
    st.sampled_from(Markup),
)
def test_chunks_are_slices_that_lose_only_white_space(text, markup):
    chunks = cut(text, markup)
    assert all(text[chunk.start :].startswith(chunk.text) for chunk in chunks)
    assert all(0 < len(chunk.text) <= MAX_CHUNK_CHARS + MAX_FENCE_CHARS for chunk in chunks)
    assert "".join("".join(chunk.text for chunk in chunks).split()) == "".join(text.split())


def test_front_matter_is_left_out():
    assert cut("---\na: b\n---\n\nText.\n", Markup.MARKDOWN) == [Chunk(14, "Text.")]


def test_small_sections_are_packed_and_cut_at_headings():
    text = "# Log\n\n" + sections(200)
    first, *rest = cut(text, Markup.MARKDOWN)
    assert len(rest) < len(text) / 3000
    assert first.headings == ()
    assert all(chunk.text.startswith("## Part") and chunk.headings == ("Log",) for chunk in rest)
    assert all(len(chunk.text) <= MAX_CHUNK_CHARS for chunk in rest)


def test_a_chunk_knows_the_headings_open_at_its_start():
    text = "# The *Log*\n\n## Old\n\n## [[Tides|Tide]] table\n\n" + "\n\n".join(
        map(paragraph, range(60))
    )
    assert cut(text, Markup.MARKDOWN)[-1].headings == ("The Log", "Tide table")


@pytest.mark.parametrize("joint", ["\n\n## Part\n\n", "\n\n", " "])
@pytest.mark.parametrize("edited", [0, 150])
def test_an_edit_leaves_most_chunks_unchanged(joint, edited):
    parts = [paragraph(number) for number in range(400)]
    before = {chunk.hash for chunk in cut(joint.join(parts), Markup.MARKDOWN)}
    parts[edited] += "The gauge was replaced. " * 40
    after = {chunk.hash for chunk in cut(joint.join(parts), Markup.MARKDOWN)}
    assert len(before) > 20
    assert len(after - before) <= 4


def test_a_code_fence_stays_whole():
    fence = "```\n" + "# not a heading\n\nx = 1\n" * 400 + "```"
    chunks = cut(f"{sections(3)}{fence}\n\n{sections(3)}", Markup.MARKDOWN)
    assert any(fence in chunk.text for chunk in chunks)


def test_the_end_of_a_split_fence_does_not_swallow_what_follows():
    text = "```\n" + "x = 1\n" * 6000 + "```\nThe tower is tall."
    assert cut(text, Markup.MARKDOWN)[-1].text == "The tower is tall."


@pytest.mark.parametrize("markup", Markup)
def test_one_huge_paragraph_is_cut_between_sentences(markup):
    chunks = cut("Nothing was seen by Dr. Moss. " * 8400 + "The tower is 41 m tall.", markup)
    assert all(chunk.text.startswith(("Nothing", "The")) for chunk in chunks)
    assert chunks[-1].text.endswith("The tower is 41 m tall.")


def test_pages_are_kept_whole():
    pages = [paragraph(number) * 4 for number in range(30)]
    chunks = cut("\f".join(pages), Markup.PAGES)
    assert [page.strip() for chunk in chunks for page in chunk.text.split("\f")] == [
        page.strip() for page in pages
    ]
