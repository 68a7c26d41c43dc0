#include "core/review/corrections.h"

#include "core/base/utf8.h"

#include <algorithm>

namespace chunkscope {

namespace {

constexpr std::uint8_t deepestHeading = 6;

Correction correctionOf(const Result& result, Span passage, Correction::Kind kind) {
    return {.anchor = AnchorMaker(result).at(passage), .kind = kind, .quote = quoteOf(result, passage)};
}

/// The block of this kind that holds an offset; null if there is none.
const Block* blockAt(const Document& document, std::size_t offset, BlockKind kind) {
    const auto found = std::ranges::find_if(document.blocks, [&](const Block& block) {
        return block.kind == kind && block.span.start <= offset && offset <= block.span.end;
    });
    return found == document.blocks.end() ? nullptr : &*found;
}

} // namespace

std::optional<Correction> replacePassage(const Result& result, Span passage, std::string_view text) {
    const std::string_view cleaned = result.text();
    if (trimmed(cleaned, passage).empty() || passage.of(cleaned) == text)
        return std::nullopt;
    // A passage can start or end inside what an earlier edit put there. That edit's whole source is then replaced, so
    // the rest of its text has to go into this one's.
    const OffsetMap& map = result.cleaned->map;
    const Span reach = map.fromSource(map.toSource(passage));
    const Span whole{std::min(reach.start, passage.start), std::max(reach.end, passage.end)};
    Correction correction = correctionOf(result, whole, Correction::Kind::Replace);
    correction.text = std::string(Span{whole.start, passage.start}.of(cleaned))
                          .append(validUtf8(text))
                          .append(Span{passage.end, whole.end}.of(cleaned));
    std::erase(correction.text, '\0');
    return correction;
}

std::optional<Correction> setHeading(const Result& result, Span passage, std::uint8_t level) {
    const std::string_view text = result.text();
    const Block* heading = blockAt(result.document(), passage.start, BlockKind::Heading);
    if (heading != nullptr)
        passage = heading->span;
    else if (passage.empty())
        passage = {passage.start == 0 ? 0 : text.rfind('\n', passage.start - 1) + 1,
                   std::min(text.find('\n', passage.start), text.size())};
    passage = trimmed(text, passage);
    if (passage.empty() || level > deepestHeading || level == (heading != nullptr ? heading->level : 0) ||
        blockAt(result.document(), passage.start, BlockKind::Table) != nullptr)
        return std::nullopt;
    Correction correction = correctionOf(result, passage, Correction::Kind::Heading);
    correction.level = level;
    return correction;
}

std::optional<Correction> leaveOutSection(const Result& result, std::size_t offset) {
    const Block* heading = nullptr;
    std::size_t end = result.text().size();
    for (const Block& block : result.document().blocks) {
        if (block.kind != BlockKind::Heading)
            continue;
        if (block.span.start <= offset) {
            heading = &block;
        } else if (heading == nullptr || block.level <= heading->level) {
            end = block.span.start;
            break;
        }
    }
    if (heading == nullptr)
        return std::nullopt;
    return correctionOf(result, trimmed(result.text(), {heading->span.start, end}), Correction::Kind::LeaveOutSection);
}

std::vector<PlacedCorrection> placeCorrections(const std::vector<Correction>& corrections, std::string_view extracted) {
    if (corrections.empty())
        return {};
    using Standing = PlacedCorrection::Standing;
    std::vector<const Anchor*> anchors;
    anchors.reserve(corrections.size());
    for (const Correction& correction : corrections)
        anchors.push_back(&correction.anchor);
    const auto found = findAnchors(anchors, extracted);

    std::vector<PlacedCorrection> placed(corrections.size());
    for (std::size_t i = 0; i < corrections.size(); ++i) {
        if (!found[i])
            continue;
        const bool setsHeading = corrections[i].kind == Correction::Kind::Heading;
        const Span source{codePointStart(extracted, found[i]->span.start),
                          codePointStart(extracted, found[i]->span.end)};
        // What a person removed stays out, also when it has been edited.
        const bool doubtful = found[i]->changed && (setsHeading || !corrections[i].text.empty());
        placed[i] = {doubtful ? Standing::Changed : Standing::Applied, source};
        for (std::size_t earlier = 0; earlier < i && !doubtful; ++earlier) {
            const bool sameKind = (corrections[earlier].kind == Correction::Kind::Heading) == setsHeading;
            const Span other = placed[earlier].source;
            if (placed[earlier].standing == Standing::Applied &&
                (sameKind ? other.intersects(source)
                          : !setsHeading && corrections[i].text.empty() && source.contains(other)))
                placed[earlier].standing = Standing::Overruled;
        }
    }
    return placed;
}

void applyCorrections(Pipeline& pipeline, const Recipe& recipe, const Review& review, const Work& work) {
    std::vector<TextCorrection> applied;
    if (!review.corrections.empty()) {
        const auto placed = placeCorrections(review.corrections, pipeline.extract(recipe, work)->text);
        for (std::size_t i = 0; i < placed.size(); ++i)
            if (const Correction& correction = review.corrections[i];
                placed[i].standing == PlacedCorrection::Standing::Applied)
                applied.push_back(
                    {placed[i].source, correction.text,
                     correction.kind == Correction::Kind::Heading ? std::optional(correction.level) : std::nullopt});
    }
    pipeline.setCorrections(std::move(applied));
}

} // namespace chunkscope
