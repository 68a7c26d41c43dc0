#include "core/read/html/content/tallies.h"

#include "core/base/utf8.h"

namespace chunkscope::html {

namespace {

/// Fewer letters outside links make a label, even with a full stop; more make prose, even without one.
constexpr std::size_t shortestSentence = 25;
constexpr std::size_t longestLabel = 80;
/// The share of links above which a line leads elsewhere and says nothing itself; a sentence may have more.
constexpr double linkLineShare = 0.7;
constexpr double linkSentenceShare = 0.9;

} // namespace

bool endsAsSentence(std::string_view text) {
    constexpr std::u32string_view closers = U"\"'”’»)]」";
    constexpr std::u32string_view stops = U".!?:;…。！？：؟।";
    text = trimmed(text);
    while (!text.empty()) {
        const auto [point, size] = decodeBefore(text, text.size());
        if (closers.find(point) == std::u32string_view::npos)
            return stops.find(point) != std::u32string_view::npos;
        text.remove_suffix(size);
    }
    return false;
}

bool isLinkLine(const Passage& passage) {
    const double share = endsAsSentence(passage.text) ? linkSentenceShare : linkLineShare;
    return static_cast<double>(passage.linkLetters) > share * static_cast<double>(passage.letters) &&
           passage.text.find("://") == std::string::npos;
}

std::size_t proseIn(const Passage& passage) {
    if (passage.kind == BlockKind::Heading || isLinkLine(passage))
        return 0;
    const std::size_t plain = passage.letters - passage.linkLetters;
    const bool reads = passage.kind == BlockKind::Code || passage.kind == BlockKind::Table || plain > longestLabel ||
                       (plain >= shortestSentence && endsAsSentence(passage.text));
    return reads ? plain : 0;
}

std::vector<Tally> talliesOf(const Tree& tree, const std::vector<Passage>& passages) {
    std::vector<Tally> tallies(tree.size());
    const auto add = [](Tally& sum, const Tally& part) {
        sum.passages += part.passages;
        sum.letters += part.letters;
        sum.linkLetters += part.linkLetters;
        sum.prose += part.prose;
        sum.headings += part.headings;
        sum.linkedHeadings += part.linkedHeadings;
        sum.codeAndTables += part.codeAndTables;
    };
    for (const Passage& passage : passages) {
        const bool heading = passage.kind == BlockKind::Heading;
        if (!passage.furniture)
            add(tallies[passage.node],
                {1, passage.letters, passage.linkLetters, proseIn(passage), heading, heading && isLinkLine(passage),
                 passage.kind == BlockKind::Code || passage.kind == BlockKind::Table});
    }
    for (NodeId id = tree.size(); id-- > 1;)
        add(tallies[tree[id].parent], tallies[id]);
    return tallies;
}

} // namespace chunkscope::html
