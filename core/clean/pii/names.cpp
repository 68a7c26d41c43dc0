#include "core/clean/pii/names.h"

#include "core/clean/pii/identifiers.h"
#include "core/clean/pii/lexicon.h"
#include "core/clean/pii/name_spotter.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

/// Separates a cell with a name from one with a remark.
constexpr std::size_t mostWordsInCell = 5;

class MentionCollector {
public:
    explicit MentionCollector(Pass& pass)
        : pass_(pass), spotter_(pass), toMask_(pass.options.maskNames), toKeep_(pass.options.keepNames) {
        for (const std::string& written : pass.options.maskNames) {
            const std::string name = validUtf8(written);
            for (const Word& word : wordsOf(name, {0, name.size()}))
                learn(word);
        }
    }

    void spot(std::span<const Word> words) {
        pass_.work.throwIfStopped();
        accept(words, spotter_.spot(words));
    }

    /// Comes after `spot`. A header such as "Surname" settles it; "Name" or "Owner" needs most cells to bear it out.
    void spotInColumns(const std::vector<Column>& columns) {
        const auto inText = static_cast<std::ptrdiff_t>(spotted_.size());
        const auto holdsName = [&](Span cell) {
            const auto next = std::lower_bound(spotted_.begin(), spotted_.begin() + inText, cell.start);
            return next != spotted_.begin() + inText && *next < cell.end;
        };
        for (const Column& column : columns) {
            const NameLabel label = nameLabelOf(wordsOf(pass_.text, column.header));
            const auto named = static_cast<std::size_t>(std::ranges::count_if(column.cells, holdsName));
            if (label == NameLabel::None || (label == NameLabel::Likely && 2 * named < column.cells.size()))
                continue;
            for (const Span cell : column.cells) {
                const std::vector<Word> words = wordsOf(pass_.text, cell);
                const auto fits = [&](const Word& word) {
                    return !isMask(word) && digitsOf(word.written).empty() &&
                           (word.shape != Shape::Other || hasRole(word.lower, Role::Particle) ||
                            label == NameLabel::Certain);
                };
                const bool isBlank = isListed(asciiLower(cell.of(pass_.text)), " n/a na none null unknown total tbd ");
                if (!isBlank && words.size() <= mostWordsInCell && std::ranges::all_of(words, fits))
                    accept(words, {{0, words.size()}});
            }
        }
        std::sort(spotted_.begin(), spotted_.end());
    }

    void collect(std::span<const Word> words, std::vector<Span>& mentions) {
        pass_.work.throwIfStopped();
        const std::vector<bool> kept = covered(words, toKeep_);
        const std::vector<bool> listed = covered(words, toMask_);
        std::size_t lastMasked = words.size();
        for (std::size_t index = 0; index < words.size(); ++index) {
            const Word& word = words[index];
            if (kept[index] || isMask(word) ||
                !(listed[index] || std::binary_search(spotted_.begin(), spotted_.end(), word.span.start) ||
                  isKnownName(words, index)))
                continue;
            if (lastMasked + 1 == index && (word.gap.empty() || areJoined(words[lastMasked], word)) &&
                word.gap.find('\n') == std::string_view::npos)
                mentions.back().end = word.span.end;
            else
                mentions.push_back(word.span);
            lastMasked = index;
        }
    }

private:
    void accept(std::span<const Word> words, const std::vector<Span>& names) {
        const std::vector<bool> kept = covered(words, toKeep_);
        for (const Span name : names) {
            for (std::size_t index = name.start; index < name.end; ++index) {
                if (!kept[index]) {
                    learn(words[index]);
                    spotted_.push_back(words[index].span.start);
                }
            }
        }
    }

    static std::vector<bool> covered(std::span<const Word> words, const Phrases& phrases) {
        std::vector<bool> flags(words.size());
        for (std::size_t index = 0; index < words.size(); ++index)
            std::fill_n(flags.begin() + static_cast<std::ptrdiff_t>(index), phrases.match(words.subspan(index)), true);
        return flags;
    }

    bool isMask(const Word& word) const {
        return word.gap.ends_with('[') && pointAt(pass_.text, word.span.end) == ']' &&
               isListed(word.written, " PERSON EMAIL PHONE CARD IBAN IP SSN URL ");
    }

    void learn(const Word& word) {
        if (countCodePoints(word.lower) > 1 && !hasRole(word.lower, Role::Particle) &&
            !hasRole(word.lower, Role::Title))
            pass_.notes.found.names.insert(word.lower);
    }

    /// A name that is also a common word, such as Brown, counts only with its capital. "Will you" and "May 5" never do.
    bool isKnownName(std::span<const Word> words, std::size_t index) {
        const Word& word = words[index];
        if (!pass_.notes.found.names.contains(word.lower))
            return holdsKnownName(word);
        if (word.shape == Shape::Other)
            return word.lower.size() > 3 && !spotter_.isCommon(word);
        if (!hasRole(word.lower, Role::Function) || index + 1 == words.size())
            return true;
        const Word& next = words[index + 1];
        return next.gap != " " ||
               !(isAsciiDigit(next.lower[0]) || isListed(next.lower, " i you he she it we they the this there "));
    }

    /// "Obi-Lindqvist", "pro-Lindqvist" and "cv-lindqvist" give away Lindqvist.
    bool holdsKnownName(const Word& word) {
        for (std::size_t start = 0; start < word.written.size();) {
            const std::size_t end = skipWhile(word.written, start, isAlphanumeric);
            const std::string_view part = Span{start, end}.of(word.written);
            if (part.size() < word.written.size() && pass_.notes.found.names.contains(lowerCase(part)) &&
                (isUpper(pointAt(part, 0)) ||
                 (part.size() > 3 && !spotter_.isCommon({.written = part, .lower = lowerCase(part)}))))
                return true;
            start = skipWhile(word.written, end, std::not_fn(isAlphanumeric));
        }
        return false;
    }

    Pass& pass_;
    NameSpotter spotter_;
    Phrases toMask_;
    Phrases toKeep_;
    /// Where the words of spotted names start, in order.
    std::vector<std::size_t> spotted_;
};

} // namespace

std::vector<Span> findNames(Pass& pass, const std::vector<Column>& columns) {
    MentionCollector finder(pass);
    forEachParagraph(pass.text, [&](std::span<const Word> words) { finder.spot(words); });
    finder.spotInColumns(columns);
    std::vector<Span> mentions;
    if (!pass.notes.found.names.empty() || !pass.options.maskNames.empty())
        forEachParagraph(pass.text, [&](std::span<const Word> words) { finder.collect(words, mentions); });
    return mentions;
}

} // namespace chunkscope::cleaning
