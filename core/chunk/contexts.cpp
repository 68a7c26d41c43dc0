#include "core/chunk/contexts.h"

#include "core/base/wording.h"
#include "core/chunk/strategy.h"

namespace chunkscope {

namespace {

/// A heading or header of more bytes than this is no context, whatever the unit makes of it.
constexpr std::size_t longestPart = 16384;
/// Of a longer row of headings without text, only the last ones have to stay with what follows.
constexpr std::size_t longestLead = 8;
/// Of definitions or keys that are nested deeper, only the innermost are named.
constexpr std::size_t longestPath = 12;

} // namespace

Contexts::Contexts(std::string_view text, const Outline& outline, const Ruler& ruler, const ChunkOptions& options)
    : text_(text), outline_(outline), ruler_(ruler),
      longest_(descriptorOf(options.strategy).followsStructure && options.context == ContextMode::Auto
                   ? options.size / 2
                   : 0),
      last_(known_.try_emplace(Key()).first) {}

void Contexts::moveTo(Key key, std::size_t sentence) {
    last_ = known_.lower_bound(key);
    if (last_ == known_.end() || last_->first != key)
        last_ = known_.emplace_hint(last_, key, make(key, key.table != Outline::none ? headerOf(sentence) : ""));
}

std::size_t Contexts::leadOf(std::size_t sentence) const {
    const auto& places = outline_.places();
    const auto leads = [&](std::size_t i) {
        const bool opensCode =
            places[i].kind == BlockKind::Code && !places[i].parsed && outline_.blockAround(i).start == i;
        return places[i].kind == BlockKind::Heading ||
               (places[i].block == places[i + 1].block && (places[i].kind == BlockKind::Table || opensCode));
    };
    std::size_t first = sentence;
    while (first > 0 && sentence - first < longestLead && leads(first - 1))
        --first;
    return first;
}

std::string_view Contexts::headerOf(std::size_t row) const {
    const std::size_t first = outline_.blockAround(row).start;
    std::size_t end = first;
    while (end < row && outline_.places()[end].kind == BlockKind::Table)
        ++end;
    return end == first ? "" : outline_.spanOf({first, end}).of(text_);
}

Contexts::Context Contexts::make(const Key& key, std::string_view header) const {
    std::vector<std::string> path;
    for (std::uint32_t unit = key.scope; unit != Outline::none && path.size() < longestPath;
         unit = outline_.units()[unit].parent)
        if (const std::string& signature = outline_.units()[unit].signature; !signature.empty())
            path.insert(path.begin(), signature);
    for (std::uint32_t heading = key.heading;
         heading != Outline::none && outline_.headings()[heading].text.size() <= longestPart;
         heading = outline_.headings()[heading].parent)
        if (const std::string& words = outline_.headings()[heading].text; !words.empty())
            path.insert(path.begin(), words);

    const auto measured = [&](std::string text) {
        const std::size_t length = text.empty() ? 0 : ruler_.lengthAfter(text, {});
        return Context{std::move(text), length};
    };
    // A header that is too long by itself must not take the headings with it.
    Context lines = measured(header.empty() || header.size() > longestPart ? "" : std::string(header) + "\n");
    if (lines.length > longest_)
        lines = {};
    for (; !path.empty(); path.erase(path.begin()))
        if (Context context = measured(joined(path, " > ") + "\n\n" + lines.text); context.length <= longest_)
            return context;
    return lines;
}

} // namespace chunkscope
