#include "core/review/review.h"

#include "core/base/sha256.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

constexpr std::array<std::string_view, 4> judgementNames{"", "accept", "flag", "exclude"};
constexpr std::array<std::string_view, 4> pastNames{"", "accepted", "flagged", "excluded"};
static_assert(judgementNames.size() == static_cast<std::size_t>(Judgement::Exclude) + 1);
constexpr std::size_t quotedCharacters = 80;
/// Enough to tell settings apart, and too few to confirm a guess at the names to mask.
constexpr std::size_t maskingDigits = 4;

bool onSameChunk(const Anchor& a, const Anchor& b) {
    return a.chunk == b.chunk && (a.textHash == b.textHash ? a.source == b.source : a.landmarks == b.landmarks);
}

} // namespace

std::string_view nameOf(Judgement judgement) {
    return judgementNames.at(static_cast<std::size_t>(judgement));
}

std::optional<Judgement> judgementNamed(std::string_view name) {
    const std::string word = asciiLower(trimmed(name));
    for (std::size_t i = 0; i < judgementNames.size(); ++i)
        if (word == judgementNames.at(i) || word == pastNames.at(i))
            return static_cast<Judgement>(i);
    return std::nullopt;
}

std::string maskingOf(const CleanOptions& options) {
    if (!options.rules.has(Rule::Pii))
        return {};
    return sha256(joined({joined(options.piiKinds, ","), options.piiRegion, options.language,
                          joined(options.maskNames, ","), joined(options.keepNames, ",") + options.nameModel},
                         "\n"))
        .substr(0, maskingDigits);
}

Quote quoteOf(const Result& result, Span span) {
    // A project is not encrypted, so it must not show what a password protects.
    if (!result.recipe.read.password.empty())
        return {};
    return {excerpt(span.of(result.text()), quotedCharacters), maskingOf(result.recipe.clean)};
}

MergeCounts mergeVerdicts(Review& review, const std::vector<Verdict>& imported) {
    MergeCounts counts;
    for (const Verdict& verdict : imported) {
        if (verdict.judgement == Judgement::None && trimmed(verdict.note).empty())
            continue;
        const auto earlier = std::ranges::find_if(review.verdicts, [&](const Verdict& other) {
            return onSameChunk(other.anchor, verdict.anchor) && other.author == verdict.author;
        });
        if (earlier == review.verdicts.end()) {
            ++counts.added;
        } else if (earlier->judgement == verdict.judgement && earlier->note == verdict.note) {
            ++counts.unchanged;
            continue;
        } else {
            ++counts.replaced;
            review.verdicts.erase(earlier);
        }
        review.verdicts.push_back(verdict);
    }
    return counts;
}

std::string reviewHash(const Review& review) {
    std::string all;
    for (const Verdict& v : review.verdicts)
        all += fmt::format("{} {} {} {} {} {}\n", placeText(v.anchor), nameOf(v.judgement), v.author.size(), v.author,
                           v.note.size(), v.note);
    for (const ManualCut& cut : review.cuts)
        all += fmt::format("{} {}\n", placeText(cut.anchor), static_cast<int>(cut.kind));
    for (const Correction& c : review.corrections)
        all += fmt::format("{} {} {} {} {}\n", placeText(c.anchor), static_cast<int>(c.kind), c.level, c.text.size(),
                           c.text);
    return review.empty() ? std::string() : sha256(all);
}

} // namespace chunkscope
