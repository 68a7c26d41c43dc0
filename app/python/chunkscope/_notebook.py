"""Draws chunks as HTML for a notebook. Styles are inline, and colours are translucent to suit light and dark themes."""

import html
import re
from collections.abc import Sequence

from ._record import Record

# More would slow the notebook down, and swell its file.
_MOST_CHUNKS = 30
_MOST_CHARACTERS = 3000

# The window's four hues.
_HUES = ("37,99,235", "217,140,5", "147,51,234", "21,160,75")
_MUTED = "opacity:.7"
# These could reorder the text around them, or would be invisible.
_CONTROLS = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _escaped(text: str) -> str:
    return html.escape(_CONTROLS.sub("\ufffd", text))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _tint(index: int, strength: float) -> str:
    return f"rgba({_HUES[index % len(_HUES)]},{strength})"


def _caption(record: Record) -> str:
    """A record has only the fields that were asked for."""
    parts = [_counted(record["token_count"], "token")] if "token_count" in record else []
    if first := record.get("page"):
        last = record.get("page_end") or first
        parts.append(f"page {first}" if first == last else f"pages {first}–{last}")
    if parent := record.get("parent"):
        parts.append(f"in a parent of {_counted(parent['token_count'], 'token')}")
    return " · ".join([*parts, *record.get("findings", [])])


def _overlap(before: Record | None, record: Record) -> int:
    if before is None or "char_start" not in record or "char_end" not in before:
        return 0
    return max(0, before["char_end"] - record["char_start"]) if before["char_start"] < record["char_start"] else 0


def _chunk(record: Record, position: int, overlap: int) -> str:
    index, whole = record.get("index", position), record["text"]
    text = whole[:_MOST_CHARACTERS]
    font = "inherit" if record.get("content_type", "text") == "text" else "monospace"
    body = f'<span style="{_MUTED};font-style:italic">{_escaped(record.get("context", "")[:_MOST_CHARACTERS])}</span>'
    if overlap:
        body += f'<span style="background-color:{_tint(index - 1, 0.3)}">{_escaped(text[:overlap])}</span>'
    body += _escaped(text[overlap:])
    if len(whole) > len(text):
        body += f'<span style="{_MUTED}"> … and {_counted(len(whole) - len(text), "more character")}</span>'
    return (
        f'<div style="margin:6px 0;padding:4px 10px;border-left:4px solid {_tint(index, 1)};'
        f'background-color:{_tint(index, 0.1)}">'
        f'<div style="font-size:85%"><b>#{index}</b> <span style="{_MUTED}">{_escaped(_caption(record))}</span></div>'
        '<pre dir="auto" style="margin:0;padding:0;border:0;background-color:transparent;color:inherit;'
        f'font-family:{font};white-space:pre-wrap;word-break:normal;overflow-wrap:anywhere">{body}</pre></div>'
    )


def chunks_html(records: Sequence[Record], doc_id: str, notes: Sequence[str]) -> str | None:
    """None for records without their text."""
    shown = list(records[:_MOST_CHUNKS])
    if any("text" not in record for record in shown):
        return None
    overlaps = [_overlap(before, record) for before, record in zip([None, *shown], shown)]
    legend = [
        *notes,
        *(["Grey italics are context, which is embedded too."] if any(each.get("context") for each in shown) else []),
        *(["Marked text is shared with the chunk before."] if any(overlaps) else []),
    ]
    parts = [f"<div><b>{_escaped(doc_id)}</b>: {_counted(len(records), 'chunk')}</div>"]
    parts.append(f'<div style="{_MUTED};font-size:85%">{_escaped(" ".join(legend))}</div>')
    parts += [_chunk(record, position, overlaps[position]) for position, record in enumerate(shown)]
    if len(records) > len(shown):
        more = f"chunks[{len(shown)}:{2 * len(shown)}]"
        parts.append(f'<div style="{_MUTED}">These are the first {len(shown)}. A slice shows others: {more}</div>')
    # The classes keep MathJax from taking the text between two dollar signs for a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="max-width:60em;text-align:left">{"".join(parts)}</div>'
