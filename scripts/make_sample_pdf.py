#!/usr/bin/env python3
"""Writes resources/samples/workshop-guide.pdf, the sample of the lesson on PDFs. Needs `mutool` (mupdf-tools).

Three small pages have two columns, a running header and a page number. The fourth is only a picture of such a page, as
a scanner makes it. The lesson quotes these lines, and its test says so if they change.
"""

import subprocess
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path

TARGET = Path(__file__).resolve().parents[1] / "resources/samples/workshop-guide.pdf"
TITLE = "Workshop Guide"
HEADER = "Tool Library Workshop Guide, spring edition"
# In points.
WIDTH, HEIGHT = 480, 250
COLUMN_LEFTS = (40, 255)
LINE_HEIGHT = 13
SCAN_DPI = 200


@dataclass
class Page:
    heading: str
    left: str
    right: str


PAGES = [
    Page(
        "Using the workshop",
        """\
The workshop behind the desk is open to
every member who has had the safety talk.
It has six benches, a band saw and a pillar
drill. Book a bench for up to three hours.

Sweep your bench before you leave, and
put the offcuts in the box by the door. Any
timber that is still lying on a bench at the
end of the day goes to the school next""",
        """\
door, where the children build nesting
boxes from it in their craft lessons.

Glue and screws are free in small amounts.
For a larger job, bring your own, or put a few
coins in the tin on the shelf. The dust extrac-
tor must be running whenever a machine is,
even for a single cut. Its switch is the green
one beside the window.""",
    ),
    Page(
        "Sharpening",
        """\
A blunt chisel needs more force than a sharp
one, and so it slips more often. The sharpen-
ing stones are kept in water under the sink.
Start with the coarse one, and keep the blade
at the same angle on every stroke.

Finish on the leather strop. A good edge cuts
the end grain of pine without crushing it, and
leaves a surface that shines a little in the""",
        """\
light from the window. If it tears the wood,
go back to the fine stone for a minute.

Saws are not sharpened here. Hang a blunt
one on the red hook, and we send it away on
the last Friday of the month. It is back within
two weeks, and until then the desk will lend
you another saw of the same kind, so that
your work does not have to wait.""",
    ),
    Page(
        "Paint and varnish",
        """\
Paint only in the yard or in the booth, never
at a bench, because dust settles on a wet
coat and fumes drift to the other benches.
The booth has a fan, which runs by itself for
ten minutes after you turn out the light.

Wet work may stay on the drying rack for two
nights. Write your name and the date on a
card, and tie the card to the piece.""",
        """\
Rags that are soaked in linseed oil can heat
up and catch fire without any spark. Spread
them flat outside until they are dry, or drop
them in the steel bin and close the lid.

Leftover paint is welcome if the tin is at least
a quarter full. Other members may use it for
nothing, and what is too old goes to the
recycling yard at the end of the year.""",
    ),
    Page(
        "A notice from the board",
        """\
From the first of June the workshop also
opens on Wednesday evenings, from six
until nine. Two volunteers have offered to
look after it through the summer.

The new lathe has arrived. Members may
use it after a course of two evenings, which
costs twelve euros. Put your name on the
list at the desk if you would like a place.""",
        """\
The yard will be closed for one week in July
while the roof is mended. Please take your
timber home before then, since we have no
other dry place to keep it.

The board thanks everyone who helped to
paint the benches at Easter. The next open
meeting is in September, and all members
are welcome to come and to vote.""",
    ),
]


def line(x: int, top: int, words: str, font: str = "Body", size: int = 10) -> str:
    return f"BT /{font} {size} Tf {x} {HEIGHT - top} Td ({words}) Tj ET\n"


def content_of(page: Page, number: int) -> bytes:
    content = line(COLUMN_LEFTS[0], 18, HEADER, size=8) + line(COLUMN_LEFTS[0], 58, page.heading, "Bold", 15)
    for left, column in zip(COLUMN_LEFTS, (page.left, page.right), strict=True):
        for row, words in enumerate(column.splitlines()):
            content += line(left, 82 + row * LINE_HEIGHT, words) if words else ""
    return (content + line(WIDTH // 2 - 12, HEIGHT - 12, f"Page {number}", size=8)).encode("ascii")


def stream(data: bytes, entries: str = "") -> bytes:
    packed = zlib.compress(data, 9)
    return f"<< {entries} /Filter /FlateDecode /Length {len(packed)} >>\nstream\n".encode() + packed + b"\nendstream"


def pdf_of(contents: list[bytes], picture: bytes = b"null") -> bytes:
    """Each content stream is a page. They may use the fonts Body and Bold, and the picture as Scan."""
    fonts = [f"<< /Type /Font /Subtype /Type1 /BaseFont /{name} >>" for name in ("Helvetica", "Helvetica-Bold")]
    first_page = 7
    kids = " ".join(f"{first_page + 2 * index} 0 R" for index in range(len(contents)))
    resources = "<< /Font << /Body 4 0 R /Bold 5 0 R >> /XObject << /Scan 6 0 R >> >>"
    head = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(contents)} /MediaBox [0 0 {WIDTH} {HEIGHT}] >>",
        f"<< /Title ({TITLE}) >>",
        *fonts,
    ]
    objects = [*(text.encode() for text in head), picture]
    for content in contents:
        page = f"<< /Type /Page /Parent 2 0 R /Resources {resources} /Contents {len(objects) + 2} 0 R >>"
        objects += [page.encode(), stream(content)]

    pdf = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(pdf):010} 00000 n \n"
        pdf += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info 3 0 R >>\nstartxref\n{len(pdf)}\n%%EOF\n"
    return pdf + (table + trailer).encode()


def scan_of(content: bytes) -> bytes:
    """The page as a picture in a few greys, on paper that is not quite white and lies a little askew."""
    with tempfile.TemporaryDirectory() as folder:
        page, picture = Path(folder, "page.pdf"), Path(folder, "page.pgm")
        page.write_bytes(pdf_of([b"1 0.006 -0.006 1 0 -2 cm\n" + content]))
        subprocess.run(["mutool", "draw", "-q", "-r", str(SCAN_DPI), "-c", "gray", "-o", picture, page], check=True)
        _, size, _, pixels = picture.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    greys = bytes(26 + 72 * (value // 64) for value in range(256))
    entries = f"/Subtype /Image /Width {width} /Height {height} /ColorSpace /DeviceGray /BitsPerComponent 8"
    return stream(pixels.translate(greys), entries)


def main() -> None:
    *typeset, scanned = (content_of(page, number) for number, page in enumerate(PAGES, 1))
    TARGET.write_bytes(pdf_of([*typeset, f"{WIDTH} 0 0 {HEIGHT} 0 0 cm /Scan Do".encode()], scan_of(scanned)))


if __name__ == "__main__":
    main()
