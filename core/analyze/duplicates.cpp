#include "core/analyze/duplicates.h"

#include "core/analyze/fingerprint.h"
#include "core/analyze/min_hash.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <tuple>
#include <unordered_map>

namespace chunkscope {

namespace {

/// Only the likeliest candidates are verified, so that a text takes constant time however many are like it.
constexpr std::size_t mostVerified = 6;

/// The Jaccard similarity of two sets, given with repeats. No shingle is 0.
double jaccard(const std::vector<std::uint32_t>& first, const std::vector<std::uint32_t>& second) {
    const std::size_t size = std::bit_ceil(2 * (first.size() + second.size()) + 1);
    std::vector<std::uint32_t> values(size);
    std::vector<std::uint8_t> owners(size);
    std::size_t either = 0;
    std::size_t both = 0;
    for (const std::uint8_t owner : {std::uint8_t{1}, std::uint8_t{2}}) {
        for (const std::uint32_t shingle : owner == 1 ? first : second) {
            std::size_t at = (shingle * 0x9E3779B97F4A7C15ULL >> 32U) & (size - 1);
            while (values[at] != 0 && values[at] != shingle)
                at = (at + 1) & (size - 1);
            either += owners[at] == 0 ? 1 : 0;
            both += owners[at] == 1 && owner == 2 ? 1 : 0;
            values[at] = shingle;
            owners[at] |= owner;
        }
    }
    return either == 0 ? 0 : static_cast<double>(both) / static_cast<double>(either);
}

/// As people would quote them: "1.5" and "don't" stay whole, and the punctuation around them is left out.
std::vector<std::string_view> quotableWords(std::string_view text) {
    std::vector<std::string_view> words;
    for (std::size_t at = 0; (at = skipWhile(text, at, std::not_fn(isAlphanumeric))) < text.size();) {
        std::size_t start = at;
        if (isUnspaced(pointAt(text, at))) {
            at = skipWhile(text, at + decodeAt(text, at).size,
                           [](char32_t c) { return categoryOf(c) == Category::Mark; });
        } else {
            if (isAsciiDigit(text[at]) && isOneOf(pointBefore(text, at), U"-−$€£¥"))
                start = codePointStart(text, at - 1);
            at = skipWhile(text, at, [](char32_t c) { return !isSpace(c) && !isUnspaced(c) && c != '|'; });
            at = skipBackWhile(text, at, [](char32_t c) { return !isAlphanumeric(c) && c != '%'; });
        }
        words.push_back(Span{start, at}.of(text));
    }
    return words;
}

/// A word counts as often as it stands, so the "7" of "7 days" is named even where another 7 is in both texts.
std::vector<std::string> surplus(std::span<const std::string_view> words, std::span<const std::string_view> others) {
    std::unordered_map<std::string, std::size_t> unmatched;
    for (const std::string_view word : others)
        ++unmatched[caseFolded(word)];
    std::vector<std::string> left;
    const char* lastEnd = nullptr;
    for (const std::string_view word : words) {
        if (std::size_t& count = unmatched[caseFolded(word)]; count > 0) {
            --count;
            continue;
        }
        if (word.data() == lastEnd)
            left.back() += word;
        else
            left.emplace_back(word);
        lastEnd = word.data() + word.size();
    }
    return left;
}

/// Among thousands of filled-in copies of one form, a text must still find the one with its own numbers.
std::uint32_t groupOf(const Fingerprint& print) {
    return static_cast<std::uint32_t>(print.numbers >> 32U);
}

} // namespace

struct DuplicateFinder::Index {
    struct ExactHash {
        std::size_t operator()(const std::array<std::uint64_t, 2>& hash) const noexcept { return hash[0]; }
    };

    struct Kept {
        std::size_t index;
        std::uint64_t numbers;
        std::vector<WordId> words;
        std::string_view text;
    };

    double threshold;
    Texts texts;
    std::deque<std::string> copies;
    MinHashIndex near{threshold};
    std::unordered_map<std::array<std::uint64_t, 2>, std::size_t, ExactHash> exact;
    std::vector<Kept> kept;
    std::size_t count = 0;

    /// A twin with the same numbers goes before one with others, and then the likelier and the earlier one.
    std::optional<Twin> nearTwin(std::string_view text, const Fingerprint& print,
                                 const std::vector<std::uint32_t>& shingles, const MinHashIndex::Keys& keys) const {
        std::vector<MinHashIndex::Candidate> candidates = near.candidates(keys, groupOf(print));
        const auto differs = [&](const auto& candidate) { return kept[candidate.item].numbers != print.numbers; };
        std::sort(candidates.begin(), candidates.end(), [&](const auto& a, const auto& b) {
            return std::tuple(differs(a), b.bands, a.item) < std::tuple(differs(b), a.bands, b.item);
        });
        std::array<std::size_t, 2> verified{};
        for (const auto& candidate : candidates) {
            if (++verified[differs(candidate) ? 1 : 0] > mostVerified)
                continue;
            const Kept& other = kept[candidate.item];
            if (jaccard(shingles, shinglesOf(other.words)) < threshold)
                continue;
            if (const double similarity = wordSimilarity(text, other.text); similarity >= threshold)
                return Twin{other.index, false, similarity, differs(candidate)};
        }
        return std::nullopt;
    }
};

DuplicateFinder::DuplicateFinder(double threshold, Texts texts)
    : index_(std::make_unique<Index>(Index{.threshold = threshold, .texts = texts})) {}

DuplicateFinder::~DuplicateFinder() = default;

std::optional<Twin> DuplicateFinder::add(std::string_view text) {
    const Fingerprint print = fingerprintOf(text);
    const std::size_t index = index_->count++;
    if (const auto [first, isNew] = index_->exact.try_emplace(print.exact, index); !isNew)
        return Twin{.index = first->second, .exact = true};
    if (print.words.empty())
        return std::nullopt;

    const std::vector<std::uint32_t> shingles = shinglesOf(print.words);
    const MinHashIndex::Keys keys = index_->near.keysOf(shingles);
    const std::optional<Twin> twin = index_->nearTwin(text, print, shingles, keys);
    // A text that can be dropped is no one's near twin. Otherwise a chain of small changes would drop texts that are
    // like nothing that is exported.
    if (!twin || twin->numbersDiffer) {
        index_->near.insert(keys, groupOf(print), static_cast<std::uint32_t>(index_->kept.size()));
        index_->kept.push_back(
            {index, print.numbers, print.words,
             index_->texts == Texts::Borrowed ? text : std::string_view(index_->copies.emplace_back(text))});
    }
    return twin;
}

WordDifference differingWords(std::string_view first, std::string_view second) {
    const std::vector<std::string_view> allFirst = quotableWords(first);
    const std::vector<std::string_view> allSecond = quotableWords(second);
    return {surplus(allFirst, allSecond), surplus(allSecond, allFirst)};
}

} // namespace chunkscope
