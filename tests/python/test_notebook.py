from html.parser import HTMLParser

import pytest
from chunkscope import DocumentWarning, chunk_file, chunk_text
from conftest import HANDBOOK


class Drawing(HTMLParser):
    """What a browser would make of a chunk set."""

    def __init__(self, chunks):
        super().__init__()
        self.names, self.text, self.chunks, self.marked, self.open = set(), "", [], [], []
        self.feed(chunks._repr_html_())
        assert not self.open

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *dict(attrs)}
        self.open.append("mark" if tag == "span" and "background" in dict(attrs)["style"] else tag)
        if tag == "pre":
            self.chunks.append("")

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        self.text += data
        if "pre" in self.open:
            self.chunks[-1] += data
        if "mark" in self.open:
            self.marked.append(data)


def test_draws_each_chunk_with_its_context_and_overlap():
    chunks = chunk_file(HANDBOOK, size=60, overlap=20)
    drawing = Drawing(chunks)
    assert drawing.chunks == [record["context"] + record["text"] for record in chunks]
    overlaps = [chunks.text[after["char_start"] : before["char_end"]] for before, after in zip(chunks, chunks[1:])]  # noqa: RUF007
    assert drawing.marked == [overlap for overlap in overlaps if overlap] != []
    assert f"#1 {chunks[1]['token_count']} tokens" in drawing.text


def test_the_user_s_text_stays_text():
    markup = "</pre><script>alert(1)</script><img src=x onerror=y> &amp; $5 or $6"
    chunks = chunk_text(f"# {markup}\n\n{markup}\u202e", as_="markdown", clean="none", doc_id=markup)
    drawing = Drawing(chunks)
    assert drawing.names <= {"div", "span", "pre", "b", "style", "class", "dir"}
    assert drawing.text.count(markup) == 3 and "\u202e" not in drawing.text


def test_a_large_set_is_drawn_in_slices():
    chunks = chunk_text("Saws. " * 5000, unit="words", size=5, overlap=0)
    assert len(Drawing(chunks).chunks) == 30 and "1,000 chunks" in Drawing(chunks).text
    assert len(Drawing(chunks[990:]).chunks) == 10 and "#999 " in Drawing(chunks[990:]).text
    assert chunks[990:] == list(chunks)[990:]
    assert "26,999 more characters" in Drawing(chunk_text("Saws. " * 5000, size=99999)).text


def test_draws_what_there_is():
    assert Drawing(chunk_text("Saws.", fields=["text"])).chunks == ["Saws."]
    assert chunk_text("Saws.", fields=["id"])._repr_html_() is None
    with pytest.warns(DocumentWarning):
        empty = chunk_text(" ")
    assert empty.empty_reason in Drawing(empty).text
