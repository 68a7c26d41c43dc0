#include "core/chunk/shifts.h"

#include "core/base/utf8.h"
#include "core/models/vectors.h"
#include "core/text/letters.h"

#include <utf8proc.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace chunkscope {

namespace {

constexpr std::string_view activity = "Finding changes of subject";
/// What is compared on each side of a place: about two paragraphs, of which the nearer text weighs more.
constexpr std::size_t sideTerms = 160;
constexpr std::size_t sideBytes = 1000;
/// A word is known by its first letters, which stands in for stemming in any language.
constexpr std::size_t stemLetters = 6;
/// A dip is measured against the best likeness within this many sentences on each side.
constexpr std::size_t dipReach = 5;
/// Separates rounding from a real dip.
constexpr float leastDip = 1e-4F;
/// Leaves high shifts to the deepest few dips: a change of subject is rarer than a paragraph.
constexpr double rankPower = 3;
constexpr std::size_t sentencesBetweenReports = 1024;

/// A text's words, as hashes below `kinds`.
struct Terms {
    std::vector<std::uint32_t> all;
    /// For each sentence, its first term.
    std::vector<std::size_t> starts;
    std::size_t kinds = 0;
};

std::uint64_t mixed(std::uint64_t hash, char32_t point) {
    return (hash + point) * 0x9E3779B97F4A7C15;
}

/// In unspaced scripts, each pair of neighbouring characters counts as a word.
void addTerms(std::string_view sentence, Terms& terms) {
    std::uint64_t hash = 0;
    std::size_t letters = 0;
    char32_t before = 0;
    const auto add = [&](std::uint64_t term) { terms.all.push_back((term >> 40U) & (terms.kinds - 1)); };
    for (std::size_t at = 0; at <= sentence.size();) {
        const auto [point, size] = at < sentence.size() ? decodeAt(sentence, at) : Decoded{' ', 1};
        if (!isUnspaced(point) && isWordCharacter(point)) {
            if (letters++ < stemLetters)
                hash = mixed(hash, utf8proc_tolower(static_cast<utf8proc_int32_t>(point)));
        } else if (letters > 0) {
            add(hash);
            hash = letters = 0;
        }
        if (isUnspaced(point) && isUnspaced(before))
            add(mixed(mixed(0, before), point));
        before = point;
        at += size;
    }
}

Terms termsOf(std::string_view text, const std::vector<Span>& sentences, const Work& work) {
    constexpr std::size_t mostKinds = std::size_t{1} << 20U;
    Terms terms{.kinds = std::min(std::bit_ceil(text.size() * 16 + 1), mostKinds)};
    for (const Span sentence : sentences) {
        work.throwIfStopped();
        terms.starts.push_back(terms.all.size());
        addTerms(sentence.of(text), terms);
    }
    return terms;
}

/// The inverse document frequency of each kind, with short stretches of the text as the documents.
std::vector<float> raritiesOf(const Terms& terms) {
    constexpr std::size_t stretchTerms = 40;
    std::vector<float> rarities(terms.kinds);
    std::vector<std::uint32_t> lastStretch(terms.kinds);
    std::uint32_t stretch = 0;
    for (std::size_t i = 0; i < terms.all.size(); ++i) {
        stretch += i % stretchTerms == 0 ? 1 : 0;
        rarities[terms.all[i]] += std::exchange(lastStretch[terms.all[i]], stretch) != stretch ? 1 : 0;
    }
    for (float& rarity : rarities)
        rarity = rarity > 0 ? std::log(static_cast<float>(stretch + 1) / rarity) : 0;
    return rarities;
}

float nearness(std::size_t distance, std::size_t reach) {
    return 1 - static_cast<float>(distance) / static_cast<float>(reach);
}

/// `likeness` is that of the two sides of each sentence's start.
std::vector<float> rankedDips(const std::vector<float>& likeness) {
    std::vector<float> dips(likeness.size());
    for (std::size_t i = 1; i < dips.size(); ++i) {
        const float* here = likeness.data() + i;
        const float before = *std::max_element(here - std::min(i - 1, dipReach), here + 1);
        const float after = *std::max_element(here, here + std::min(dips.size() - i, dipReach + 1));
        const float dip = before + after - 2 * *here;
        dips[i] = dip < leastDip ? 0 : dip / (std::abs(before) + std::abs(after) + std::abs(*here));
    }
    std::vector<float> sorted = dips;
    std::sort(sorted.begin(), sorted.end());
    for (float& dip : dips) {
        const auto lower = static_cast<double>(std::lower_bound(sorted.begin(), sorted.end(), dip) - sorted.begin());
        dip = lower == 0 ? 0 : static_cast<float>(std::pow(lower / static_cast<double>(dips.size() - 1), rankPower));
    }
    return dips;
}

template <class Likeness>
std::vector<float> shiftsBy(std::size_t sentences, const Work& work, const Likeness& likenessAt) {
    std::vector<float> likeness(sentences);
    for (std::size_t i = 1; i < sentences; ++i) {
        if (i % sentencesBetweenReports == 0)
            work.report(activity, static_cast<double>(i) / static_cast<double>(sentences));
        likeness[i] = likenessAt(i);
    }
    return rankedDips(likeness);
}

} // namespace

std::vector<float> lexicalShifts(std::string_view text, const std::vector<Span>& sentences, const Work& work) {
    const Terms terms = termsOf(text, sentences, work);
    const std::vector<float> rarities = raritiesOf(terms);
    // Each kind's weight on the two sides. All are zero between calls.
    std::vector<std::pair<float, float>> weights(terms.kinds);
    return shiftsBy(sentences.size(), work, [&](std::size_t sentence) {
        const std::size_t place = terms.starts[sentence];
        const std::size_t from = place - std::min(place, sideTerms);
        const std::size_t to = std::min(terms.all.size(), place + sideTerms);
        for (std::size_t i = from; i < place; ++i)
            weights[terms.all[i]].first += nearness(place - 1 - i, sideTerms) * rarities[terms.all[i]];
        for (std::size_t i = place; i < to; ++i)
            weights[terms.all[i]].second += nearness(i - place, sideTerms) * rarities[terms.all[i]];
        float product = 0;
        float leftSquare = 0;
        float rightSquare = 0;
        for (std::size_t i = from; i < to; ++i) {
            const auto [left, right] = std::exchange(weights[terms.all[i]], {});
            product += left * right;
            leftSquare += left * left;
            rightSquare += right * right;
        }
        return product == 0 ? 0 : product / std::sqrt(leftSquare * rightSquare);
    });
}

std::vector<float> denseShifts(const EmbeddedParts& parts, const std::vector<Span>& sentences, const Work& work) {
    const std::vector<Span>& spans = parts.spans;
    std::size_t next = 0;
    return shiftsBy(sentences.size(), work, [&](std::size_t sentence) {
        while (spans[next].start < sentences[sentence].start)
            ++next;
        Embedding left;
        Embedding right;
        const auto add = [&](Embedding& side, std::size_t part, std::size_t distance) {
            addTo(side, parts.vectors[part], nearness(distance, sideBytes) * static_cast<float>(spans[part].size()));
        };
        for (std::size_t i = next; i > 0 && spans[next - 1].end - spans[i - 1].end < sideBytes; --i)
            add(left, i - 1, spans[next - 1].end - spans[i - 1].end);
        for (std::size_t i = next; i < spans.size() && spans[i].start - spans[next].start < sideBytes; ++i)
            add(right, i, spans[i].start - spans[next].start);
        return cosine(left, right);
    });
}

} // namespace chunkscope
