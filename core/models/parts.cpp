#include "core/models/parts.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/models/vectors.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// About 90 tokens of English, and under 512 of anything.
constexpr std::size_t maxPartBytes = 400;
/// How far from a part's middle a space is looked for.
constexpr std::size_t wordBytes = 30;

void divide(std::string_view text, Span span, const Ruler& tokens, std::size_t inputLimit, std::vector<Span>& parts) {
    if (span.empty())
        return;
    const bool fits =
        span.size() <= maxPartBytes && (inputLimit == 0 || tokens.length(span) + tokens.overhead() <= inputLimit);
    std::size_t middle = codePointStart(text, span.start + span.size() / 2);
    if (fits || middle == span.start)
        return parts.push_back(span);
    const std::size_t space = text.substr(middle, std::min(wordBytes, span.end - middle)).find_first_of(" \n");
    middle += space == std::string_view::npos ? 0 : space;
    divide(text, trimmed(text, {span.start, middle}), tokens, inputLimit, parts);
    divide(text, trimmed(text, {middle, span.end}), tokens, inputLimit, parts);
}

} // namespace

Embedding EmbeddedParts::pooled(Span span) const {
    Embedding sum;
    auto part = std::partition_point(spans.begin(), spans.end(), [&](Span each) { return each.end <= span.start; });
    for (; part != spans.end() && part->start < span.end; ++part) {
        const std::size_t shared = std::min(part->end, span.end) - std::max(part->start, span.start);
        addTo(sum, vectors[part - spans.begin()], static_cast<float>(shared));
    }
    return sum;
}

EmbeddedParts embedParts(std::string_view text, const std::vector<Span>& sentences, const Ruler& tokens,
                         std::size_t inputLimit, std::string_view prefix, const Embedder& embedder, const Work& work) {
    // A token has at least one byte. Parts are so much shorter than most limits that this bound costs nothing.
    inputLimit -= std::min(prefix.size(), inputLimit / 2);
    EmbeddedParts parts;
    for (const Span sentence : sentences) {
        divide(text, sentence, tokens, inputLimit, parts.spans);
        if (parts.spans.size() > EmbeddedParts::limit)
            throw Error(ErrorCode::Limit,
                        "The document is past the limit of " + counted(EmbeddedParts::limit, "sentence") + " to embed.",
                        "Divide it, or go on without an embedding model.");
    }
    std::vector<std::string> texts;
    texts.reserve(parts.spans.size());
    for (const Span span : parts.spans)
        texts.emplace_back(prefix).append(span.of(text));
    parts.vectors = embedder.embed(texts, work);
    return parts;
}

} // namespace chunkscope
