#pragma once

#include "core/base/utf8.h"
#include "core/read/formats.h"
#include "tests/support/checks.h"
#include "tests/support/pdf_files.h"

// What the tests of the PDF reader share.
namespace chunkscope::test {

using Lines = std::vector<std::string>;

inline const Lines prose{"Members may borrow up to three tools at once and",
                         "each loan runs for ten days from the hour at which",
                         "the tool leaves the desk in the front of the hall."};
inline const QString proseText =
    "Members may borrow up to three tools at once and each loan runs for ten days from the hour "
    "at which the tool leaves the desk in the front of the hall.";

inline Document read(const std::string& bytes, const std::string& name = "a.pdf") {
    return readDocument({name, bytes}, {.ocr = Ocr::Off, .cache = false});
}

inline QString textOf(const std::vector<PdfPage>& pages) {
    return q(read(pdfOf(pages)).text).trimmed();
}

inline QStringList blocksOf(const Document& document, BlockKind kind) {
    QStringList texts;
    for (const Block& block : document.blocks)
        if (block.kind == kind)
            texts << q(block.span.of(document.text));
    return texts;
}

/// What every document with pages promises; empty if it holds.
inline QString brokenPromise(const Document& document) {
    if (validUtf8(document.text) != document.text || document.text.find('\0') != std::string::npos)
        return "The text is not valid";
    if (!std::is_sorted(document.pageStarts.begin(), document.pageStarts.end()))
        return "Pages are out of order";
    std::size_t end = 0;
    for (const WordBox& box : document.boxes) {
        if (box.span.start < end || box.span.empty() || box.span.end > document.text.size())
            return "A word is out of order";
        const std::string_view word = box.span.of(document.text);
        if (trimmed(word) != word)
            return "A box is off its word: " + q(word);
        const bool inside = 0 <= box.left && box.left <= box.right && box.right <= 1 && 0 <= box.top &&
                            box.top <= box.bottom && box.bottom <= 1;
        if (box.page >= document.pageStarts.size() || !inside)
            return "A box is off its page: " + q(word);
        end = box.span.end;
    }
    return {};
}

} // namespace chunkscope::test
