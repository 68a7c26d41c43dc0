#include "core/clean/rules/mojibake/misreadings.h"

#include "core/clean/rules/mojibake/code_pages.h"
#include "core/clean/rules/mojibake/oddness.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

constexpr std::u32string_view insideWords = U"’´·–—…\u00A0\u00AD";
constexpr std::u32string_view afterWords = U"’´·–—…\u00A0\u00AD”“‘»«›‹™®°¹²³†‡•΄،؛؟";
constexpr std::u32string_view beforeWords = U"’·–—…\u00A0”“‘»«›‹„‚¿¡";
/// So many sequences in a row that all give letters are no chance, however sound each one looks.
constexpr std::size_t convincingRun = 3;
/// Among so many of the page's characters on each side of a sequence, sound text has no more than one that
/// looks like the start of another and is none.
constexpr std::size_t debrisReach = 12;
constexpr std::size_t mostDebris = 1;

bool isLatinLetter(char32_t c) {
    return (c < 0x2B0 || (c >= 0x1E00 && c < 0x1F00)) && isLetterOrMark(c);
}

class Judge {
public:
    Judge(std::u32string_view line, std::size_t page) : line_(line), page_(page), startsBroken_(line.size()) {
        for (std::size_t at = 0; at < line.size(); ++at) {
            if (const auto sequence = line[at] < 0x80 ? std::nullopt : sequenceAt(line, at, page)) {
                sequences_.push_back(*sequence);
                at = sequence->end - 1;
            } else if (byteAt(at) != 0 && !isOneOf(line[at], afterWords)) {
                ++soundCharacters_;
                startsBroken_[at] = byteAt(at) >= 0xC2 && byteAt(at + 1) != 0 && byteAt(at + 1) < 0xC0;
            }
        }
    }

    std::vector<Sequence> verdict() {
        std::size_t convincing = 0;
        std::vector<bool> accepted(sequences_.size());
        for (std::size_t first = 0, end = 0; first < sequences_.size(); first = end) {
            for (end = first + 1; end < sequences_.size() && sequences_[end].start == sequences_[end - 1].end;)
                ++end;
            if (!isConvincing(first, end))
                continue;
            convincing += end - first;
            for (std::size_t index = first; index < end; ++index)
                accepted[index] = true;
        }
        std::vector<Sequence> found;
        const bool isMixed = soundCharacters_ * 2 > convincing;
        for (std::size_t index = 0; index < sequences_.size(); ++index)
            if (const Sequence& sequence = sequences_[index];
                (accepted[index] || (convincing > 0 && followsTheRest(sequence, isMixed))) && !isAmidDebris(sequence))
                found.push_back(withItsSpace(line_, sequence));
        return found;
    }

private:
    char32_t at(std::size_t index) const { return index < line_.size() ? line_[index] : 0; }
    std::uint8_t byteAt(std::size_t index) const { return CodePages::instance().byteOf(page_, at(index)); }

    /// Whether the characters could stand in sound text: letters in their usual cases, and punctuation in its place.
    bool looksSound(const Sequence& sequence) const {
        const char32_t before = at(sequence.start - 1);
        const char32_t lead = at(sequence.start);
        const auto isDrawing = [](char32_t c) { return c >= 0x2500 && c <= 0x25FF; };
        const std::u32string_view shown = line_.substr(sequence.start, sequence.end - sequence.start);
        if (lead == U'×' || std::all_of(shown.begin(), shown.end(), isDrawing))
            return true;
        if (shown.starts_with(U"â€") || (lead == U'Â' && !isLetterOrMark(shown[1])) ||
            (lead == U'Ã' && !isLetterOrMark(before)))
            return false;
        const bool opensWithSymbol = lead == U'â' && !isLetterOrMark(before) && !isLetterOrMark(sequence.meant);
        if (opensWithSymbol || (isLower(before) && isUpper(lead)))
            return false;
        for (std::size_t index = sequence.start + 1; index <= sequence.end; ++index) {
            const char32_t left = at(index - 1);
            const char32_t right = at(index);
            if (index == sequence.end && !isLetterOrMark(right))
                break;
            if (isLetterOrMark(left) && isLetterOrMark(right)) {
                const bool amidCapitals = isUpper(left) && isUpper(at(index - 2)) && isLower(right) && right != U'ß';
                if ((isLower(left) && left != U'ß' && isUpper(right)) || amidCapitals || isOneOf(right, U"ƒˆˇªºµ"))
                    return false;
            } else if (isLetterOrMark(right)) {
                if (!isOneOf(left, isLetterOrMark(at(index - 2)) ? insideWords : beforeWords))
                    return false;
            } else if (!isOneOf(right, afterWords) || !(isLetterOrMark(left) || isOneOf(left, afterWords))) {
                return false;
            }
        }
        return true;
    }

    /// The page's own letters and signs that touch the run. Sound text has many; misread text none.
    std::size_t soundNeighbours(std::size_t start, std::size_t end) const {
        const auto isSound = [&](std::size_t index) {
            return byteAt(index) != 0 && at(index) >= 0xA0 && !isOneOf(at(index), afterWords) &&
                   !isOneOf(at(index), beforeWords);
        };
        return (isSound(start - 1) ? 1 + isSound(start - 2) : 0) + (isSound(end) ? 1 + isSound(end + 1) : 0);
    }

    /// Whether the touching sequences from `first` to `end` are misread beyond doubt.
    bool isConvincing(std::size_t first, std::size_t end) const {
        const std::size_t neighbours = soundNeighbours(sequences_[first].start, sequences_[end - 1].end);
        std::size_t letters = 0;
        for (std::size_t index = first; index < end; ++index) {
            const Sequence& sequence = sequences_[index];
            const char32_t lead = at(sequence.start);
            const bool isClassic = page_ == 0 && isOneOf(lead, U"ÃÂâÎÏ");
            if (neighbours > (isClassic ? 1U : 0U) || !isEveryday(sequence.meant))
                continue;
            if (sequence.guessed) {
                if ((lead == U'Ã' && isLower(at(sequence.start - 1))) || (isClassic && at(sequence.start + 1) == U'€'))
                    return true;
                continue;
            }
            letters += isLetterOrMark(sequence.meant) ? 1 : 0;
            const bool inWord = isLatinLetter(sequence.meant) &&
                                ((isAsciiLetter(at(sequence.start - 1)) && isAsciiLetter(at(sequence.start - 2))) ||
                                 (isAsciiLetter(at(sequence.end)) &&
                                  (isAsciiLetter(at(sequence.start - 1)) || isAsciiLetter(at(sequence.end + 1)))));
            const bool isLong = sequence.end - sequence.start > 2 && (page_ == 0 || !isLetterOrMark(sequence.meant));
            const bool inRun = end - first > 1 && !sequences_[index == first ? index + 1 : index - 1].guessed;
            if ((isClassic || inWord || isLong || inRun) && !looksSound(sequence))
                return true;
        }
        return letters >= convincingRun && at(sequences_[first].start) < 0x2500;
    }

    /// Misread text that was then changed, as by lowering its case, cannot be repaired, and bits of it should not be.
    bool isAmidDebris(const Sequence& sequence) const {
        std::size_t debris = 0;
        for (const std::size_t step : {std::size_t{1}, SIZE_MAX}) {
            std::size_t index = step == 1 ? sequence.end : sequence.start - 1;
            for (std::size_t steps = 0; steps < debrisReach && at(index) >= 0x80; ++steps, index += step) {
                // A less likely page must not take what the first one turned down, only because it lacks the debris.
                const bool isForeign = byteAt(index) == 0 && CodePages::instance().byteOf(0, at(index)) >= 0xC2;
                debris += startsBroken_[index] || isForeign ? 1 : 0;
            }
        }
        return debris > mostDebris;
    }

    /// `isMixed`: the line has much sound text beyond ASCII too.
    bool followsTheRest(const Sequence& sequence, bool isMixed) const {
        if (isMixed)
            return page_ == 0 && !sequence.guessed && isEveryday(sequence.meant) && !looksSound(sequence) &&
                   soundNeighbours(sequence.start, sequence.end) == 0;
        // A capital that ends a word in capitals is as likely to be sound, with a true space after it.
        return isEveryday(sequence.meant) ? !sequence.guessed || !isUpper(at(sequence.start - 1))
                                          : !sequence.guessed && !looksSound(sequence);
    }

    std::u32string_view line_;
    std::size_t page_;
    std::vector<bool> startsBroken_;
    std::vector<Sequence> sequences_;
    std::size_t soundCharacters_ = 0;
};

} // namespace

std::vector<Sequence> findMisreadings(std::u32string_view line, std::size_t page) {
    return Judge(line, page).verdict();
}

} // namespace chunkscope::cleaning
