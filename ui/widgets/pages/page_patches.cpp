#include "ui/widgets/pages/page_patches.h"

#include "core/base/utf8.h"
#include "ui/session/chunk_index.h"

#include <QChar>

namespace chunkscope::ui {

namespace {

/// In thicknesses of the line: wider than a justified space, narrower than most gaps between cells.
constexpr double widestSpace = 1.3;

bool startsRightToLeft(std::string_view word) {
    const QChar::Direction direction = QChar::direction(decodeAt(word, 0).point);
    return direction == QChar::DirR || direction == QChar::DirAL;
}

/// Whether the word goes on along the line, whichever way that runs.
bool continuesLine(const QRectF& line, const QRectF& word) {
    const double sharedX = std::min(line.right(), word.right()) - std::max(line.left(), word.left());
    const double sharedY = std::min(line.bottom(), word.bottom()) - std::max(line.top(), word.top());
    const auto along = [](double across, double ahead, double thickness, double other) {
        return across > 0.5 * std::max(thickness, other) && -ahead < widestSpace * thickness;
    };
    const bool upright = line.height() > 1.5 * line.width() && word.height() > word.width();
    return along(sharedY, sharedX, line.height(), word.height()) ||
           (upright && along(sharedX, sharedY, line.width(), word.width()));
}

void add(std::vector<PagePatch>& patches, PagePatch patch) {
    if (patches.empty() || !continuesLine(patches.back().box, patch.box))
        return patches.push_back(patch);
    PagePatch& last = patches.back();
    if (last.fate == patch.fate && last.chunk == patch.chunk) {
        last.box |= patch.box;
        last.source.end = patch.source.end;
        return;
    }
    patches.push_back(patch);
}

/// The part of a level word from one share of its letters to another. Letters are taken to be equally wide.
QRectF partOf(const QRectF& word, double from, double to, bool rightToLeft) {
    return {word.left() + (rightToLeft ? 1 - to : from) * word.width(), word.top(), (to - from) * word.width(),
            word.height()};
}

} // namespace

QRectF placeOf(const WordBox& word, QSizeF page) {
    return {QPointF(word.left * page.width(), word.top * page.height()),
            QPointF(word.right * page.width(), word.bottom * page.height())};
}

std::vector<PagePatch> patchesOf(const Result& result, const std::vector<std::uint32_t>& words, QSizeF page) {
    using Fate = PagePatch::Fate;
    std::vector<PagePatch> patches;
    for (const std::uint32_t index : words) {
        const WordBox& word = result.extracted->boxes[index];
        const QRectF box = placeOf(word, page);
        const Span span = result.cleaned->map.fromSource(word.span);
        if (span.empty())
            add(patches, {box, word.span, Fate::Removed});
        if (!result.set || result.chunks().empty())
            continue;
        const std::vector<Chunk>& chunks = result.chunks();
        const bool rightToLeft = startsRightToLeft(word.span.of(result.extracted->text));
        // A chunk may start with marks that are on no page, such as a heading's.
        const std::size_t afterWordBefore =
            index == 0 ? 0 : result.cleaned->map.fromSource(result.extracted->boxes[index - 1].span).end;
        for (std::size_t at = span.start, end = 0; at < span.end; at = end) {
            const std::size_t chunk = chunkAt(chunks, at);
            const bool shared = chunk > 0 && chunks[chunk - 1].span.contains(at);
            end = span.end;
            for (const std::size_t cut :
                 {chunks[chunk].span.start, chunks[chunk].span.end, shared ? chunks[chunk - 1].span.end : end,
                  chunk + 1 < chunks.size() ? chunks[chunk + 1].span.start : end})
                if (cut > at && box.width() > box.height())
                    end = std::min(end, cut);
            const auto share = [&](std::size_t offset) {
                return static_cast<double>(offset - span.start) / static_cast<double>(span.size());
            };
            if (chunks[chunk].span.contains(at))
                add(patches,
                    {partOf(box, share(at), share(end), rightToLeft), word.span, shared ? Fate::Shared : Fate::Chunked,
                     chunk, chunks[chunk].span.start >= (at == span.start ? std::min(afterWordBefore, at) : at),
                     rightToLeft});
        }
    }
    return patches;
}

} // namespace chunkscope::ui
