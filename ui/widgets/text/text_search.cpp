#include "ui/widgets/text/text_search.h"

#include "core/base/utf8.h"
#include "ui/session/base/qt_text.h"

#include <QStringMatcher>

namespace chunkscope::ui {

void forEachMatch(std::string_view text, Span within, const QString& words, const std::function<void(Span)>& found,
                  const Work& work) {
    if (words.isEmpty())
        return;
    // The text is converted a block at a time, each with enough of the next for a match that starts at its end.
    constexpr std::size_t blockBytes = 1U << 18U;
    const std::size_t longestMatch = 4 * static_cast<std::size_t>(words.size());
    const QStringMatcher matcher(words, Qt::CaseInsensitive);
    for (std::size_t start = within.start; start < within.end;) {
        work.throwIfStopped();
        const std::size_t end = codePointStart(text, std::min(within.end, start + blockBytes));
        const Span block{start, codePointStart(text, std::min(text.size(), end + longestMatch))};
        const QString units = qs(block.of(text)).replace('\n', ' ');
        std::size_t offset = start;
        qsizetype unit = 0;
        const auto advanceTo = [&](qsizetype target) {
            while (unit < target) {
                const unsigned size = decodeAt(text, offset).size;
                offset += size;
                unit += size == 4 ? 2 : 1;
            }
            return offset;
        };
        start = end;
        for (qsizetype at = matcher.indexIn(units); at >= 0 && advanceTo(at) < end; at = matcher.indexIn(units, unit)) {
            const std::size_t first = offset;
            found({first, advanceTo(at + words.size())});
            start = std::max(start, offset);
        }
    }
}

Match findMatch(std::string_view text, const QString& words, std::size_t from, bool forward, const Work& work) {
    Match wanted;
    Match roundTheEnd;
    std::size_t total = 0;
    const auto consider = [&](Span span) {
        const Match match{span, ++total};
        if (!forward || total == 1)
            roundTheEnd = match;
        if (forward ? span.start >= from && wanted.ordinal == 0 : span.start < from)
            wanted = match;
    };
    forEachMatch(text, {0, text.size()}, words, consider, work);
    Match match = wanted.ordinal > 0 ? wanted : roundTheEnd;
    match.total = total;
    return match;
}

} // namespace chunkscope::ui
