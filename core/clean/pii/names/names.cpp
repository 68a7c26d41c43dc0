#include "core/clean/pii/names/names.h"

#include "core/clean/pii/names/lexicon.h"
#include "core/clean/pii/names/name_columns.h"
#include "core/clean/pii/names/name_spotter.h"
#include "core/models/name_finder.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <utility>

namespace chunkscope::cleaning {

namespace {

/// From this confidence the model finds a name of several words by itself. A word that stands alone needs more, since
/// the model also takes pets, brands and capitalised greetings for people.
constexpr float leastConfidenceInName = 0.5F;
constexpr float leastConfidenceAlone = 0.9F;

class MentionCollector {
public:
    MentionCollector(Pass& pass, std::string_view text, const NameLists& lists)
        : pass_(pass), text_(text), spotter_(pass), toMask_(lists.toMask), toKeep_(lists.toKeep) {
        for (const std::string& name : lists.toMask)
            for (const Word& word : wordsOf(name, {0, name.size()}))
                learn(word);
        // Later rounds of cleaning go by the names that were learnt: the model is slow, and was not trained on masks.
        if (const auto& finder = pass.notes.found.nameFinder; finder && !std::exchange(pass.notes.askedNameModel, true))
            modelNames_ = finder->find(text, pass.work);
    }

    /// With a model, the rules' guesses count only where the model sees some chance of a name.
    void spot(std::span<const Word> words) {
        pass_.work.throwIfStopped();
        std::vector<bool> isName(words.size());
        for (const SpottedName& name : spotter_.spot(words)) {
            const Span span{words[name.words.start].span.start, words[name.words.end - 1].span.end};
            if (!pass_.notes.found.nameFinder || name.isAnnounced || confidenceIn(span) > 0)
                std::fill_n(isName.begin() + static_cast<std::ptrdiff_t>(name.words.start), name.words.size(), true);
        }
        if (!modelNames_.empty())
            addModelNames(words, isName);
        accept(words, isName);
    }

    /// Comes after `spot`.
    void spotInColumns(const std::vector<Column>& columns) {
        const auto inText = static_cast<std::ptrdiff_t>(spotted_.size());
        const auto holdsName = [&](Span cell) {
            const auto next = std::lower_bound(spotted_.begin(), spotted_.begin() + inText, cell.start);
            return next != spotted_.begin() + inText && *next < cell.end;
        };
        for (const Column& column : columns) {
            for (const Span cell : nameCellsOf(text_, column, spotter_, holdsName)) {
                pass_.work.throwIfStopped();
                const std::vector<Word> words = wordsOf(text_, cell);
                accept(words, std::vector(words.size(), true));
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
    void addModelNames(std::span<const Word> words, std::vector<bool>& isName) {
        const auto isLikely = [&](std::size_t index) {
            return isName[index] || (confidenceIn(words[index].span) >= leastConfidenceInName && !isMask(words[index]));
        };
        for (std::size_t first = 0, end = 0; first < words.size(); first = std::max(end, first + 1)) {
            bool isSpotted = false;
            for (end = first; end < words.size() && isLikely(end) &&
                              (end == first || words[end].gap.empty() || areJoined(words[end - 1], words[end]));
                 ++end)
                isSpotted = isSpotted || isName[end];
            const auto name = words.subspan(first, end - first);
            const bool isInitials =
                std::ranges::all_of(name, [](const Word& word) { return word.shape == Shape::Initial; });
            if (isSpotted || (!isInitials && (name.size() > 1 || standsAlone(name))))
                std::fill_n(isName.begin() + static_cast<std::ptrdiff_t>(first), name.size(), true);
        }
    }

    bool standsAlone(std::span<const Word> word) {
        return confidenceIn(word[0].span) >= leastConfidenceAlone &&
               (!spotter_.knowsProperNames() || !spotter_.isCommon(word[0]) || spotter_.couldBeName(word));
    }

    /// The model's highest confidence in a name that the span touches; 0 if there is none.
    float confidenceIn(Span span) const {
        float highest = 0;
        for (auto name = std::ranges::partition_point(
                 modelNames_, [&](const FoundName& each) { return each.span.end <= span.start; });
             name != modelNames_.end() && name->span.start < span.end; ++name)
            highest = std::max(highest, name->confidence);
        return highest;
    }

    void accept(std::span<const Word> words, const std::vector<bool>& isName) {
        const std::vector<bool> kept = covered(words, toKeep_);
        for (std::size_t index = 0; index < words.size(); ++index) {
            if (isName[index] && !kept[index]) {
                learn(words[index]);
                spotted_.push_back(words[index].span.start);
            }
        }
    }

    static std::vector<bool> covered(std::span<const Word> words, const Phrases& phrases) {
        std::vector<bool> flags(words.size());
        for (std::size_t index = 0; index < words.size(); ++index)
            std::fill_n(flags.begin() + static_cast<std::ptrdiff_t>(index), phrases.match(words.subspan(index)), true);
        return flags;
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
    std::string_view text_;
    std::vector<FoundName> modelNames_;
    NameSpotter spotter_;
    Phrases toMask_;
    Phrases toKeep_;
    /// Where the words of spotted names start, in order.
    std::vector<std::size_t> spotted_;
};

} // namespace

std::vector<Span> findNames(Pass& pass, std::string_view text, const std::vector<Column>& columns,
                            const NameLists& lists) {
    MentionCollector collector(pass, text, lists);
    forEachParagraph(text, [&](std::span<const Word> words) { collector.spot(words); });
    collector.spotInColumns(columns);
    std::vector<Span> mentions;
    if (!pass.notes.found.names.empty() || !lists.toMask.empty())
        forEachParagraph(text, [&](std::span<const Word> words) { collector.collect(words, mentions); });
    return mentions;
}

} // namespace chunkscope::cleaning
