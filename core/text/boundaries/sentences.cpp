#include "core/text/boundaries/sentences.h"

#include "core/base/utf8.h"
#include "core/text/boundaries/breaker.h"
#include "core/text/boundaries/false_stops.h"
#include "core/text/boundaries/graphemes.h"
#include "core/text/boundaries/stop_excerpts.h"
#include "core/text/letters.h"
#include "core/text/lines.h"

#include <algorithm>
#include <array>
#include <future>
#include <span>

namespace chunkscope {

namespace {

/// Hard-wrapped text has lines between these widths, in code points.
constexpr std::size_t narrowestWrap = 40;
constexpr std::size_t widestWrap = 160;
/// ICU takes at most this much at once, which keeps Cancel quick and its offsets in range.
constexpr std::size_t longestStretch = std::size_t{1} << 20U;
/// From here on sentences are most of the wait for a text's first chunks, and a second thread finds half of them.
constexpr std::size_t twoThreadBytes = std::size_t{4} << 20U;

bool endsUnfinished(std::string_view line) {
    const std::string_view word = line.substr(line.rfind(' ') + 1);
    constexpr std::array joiners{"a",  "an", "and", "as", "at",  "by", "for", "from",
                                 "in", "of", "on",  "or", "the", "to", "with"};
    return line.ends_with(',') || line.ends_with('-') ||
           std::find(joiners.begin(), joiners.end(), word) != joiners.end();
}

/// Whether the author ended a line of `length` code points, as opposed to an editor that wrapped it at `width`.
bool isHardBreak(std::string_view line, std::size_t length, std::string_view next, std::size_t width) {
    // A line was not wrapped if the next word would have left it well short of the width.
    const auto isShort = [&](std::size_t points) { return points * 3 < width * 2; };
    const bool unwrapped =
        length > widestWrap || (isShort(length) && isShort(length + countCodePoints(next.substr(0, next.find(' ')))));
    if (listMarkerSize(next) > 0)
        return unwrapped || listMarkerSize(line) > 0 || !isWordCharacter(decodeBefore(line, line.size()).point) ||
               !isWordCharacter(decodeAt(next, 0).point);
    if (isUnspaced(decodeBefore(line, line.size()).point) && isUnspaced(decodeAt(next, 0).point))
        return length > widestWrap || length * 2 < narrowestWrap;
    return unwrapped && !isLower(decodeAt(next, 0).point) && !endsUnfinished(line);
}

/// Respells, byte for byte, what ICU would misread: a line's end is a space, Armenian types a colon for its full stop,
/// Greek a semicolon for its question mark, and Amharic two word dividers for its full stop.
void respellForIcu(std::string& text) {
    constexpr std::string_view twoDividers = "፡፡";
    for (std::size_t at = text.find(twoDividers); at != std::string::npos; at = text.find(twoDividers, at))
        text.replace(at, twoDividers.size(), "።።");
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n' || text[at] == '\r') {
            text[at] = ' ';
        } else if ((text[at] == ':' || text[at] == ';') && at > 0) {
            const char32_t before = decodeBefore(text, at).point;
            if (text[at] == ':' ? before >= U'Ա' && before <= U'և' : before >= U'ά' && before <= U'ώ')
                text[at] = '?';
        }
    }
}

/// ICU reads on past a stop where the next letter is a small one, as in "It was full. 40 people stood". It does not
/// where a capital stands in for the first digit.
void capitalizeOpeningNumbers(std::string& text) {
    // A shorter word before a stop is too often an abbreviation that no list has.
    constexpr std::size_t shortestWord = 4;
    static_assert(shortestWord <= StopExcerpts::bytesBefore);
    for (std::size_t at = text.find(". "); at != std::string::npos; at = text.find(". ", at + 1))
        if (at >= shortestWord && at + 2 < text.size() && isAsciiDigit(static_cast<unsigned char>(text[at + 2])) &&
            std::ranges::all_of(text.substr(at - shortestWord, shortestWord),
                                [](char c) { return c >= 'a' && c <= 'z'; }))
            text[at + 2] = 'N';
}

class SentenceFinder {
public:
    SentenceFinder(std::string_view text, std::string_view language, const Work& work)
        : text_(text), breaker_(Breaker::Kind::Sentences, language), falseStops_(language), work_(work) {}

    void addWhole(Span span) {
        span = trimmed(text_, span);
        if (span.empty())
            return;
        // Cleaning can bring two blocks together in the middle of a grapheme.
        if (!sentences_.empty() && !canCutAt(text_, span.start))
            sentences_.back().end = span.end;
        else
            sentences_.push_back(span);
    }

    void addLines(Span span) {
        forEachLine(text_, span, [&](Span line) { addWhole(line); });
    }

    void addProse(Span span) {
        forEachLine(text_, span, [&](Span line) {
            if (line = trimmed(text_, line); line.empty())
                endParagraph();
            else
                lines_.push_back(line);
        });
        endParagraph();
    }

    std::vector<Span> take() { return std::move(sentences_); }

private:
    void endParagraph() {
        if (lines_.empty())
            return;
        std::size_t width = narrowestWrap;
        lengths_.clear();
        for (std::size_t i = 0; i < lines_.size() && lines_.size() > 1; ++i)
            width = std::clamp(lengths_.emplace_back(countCodePoints(lines_[i].of(text_))), width, widestWrap);
        std::size_t start = lines_.front().start;
        for (std::size_t i = 1; i < lines_.size(); ++i)
            if (isHardBreak(lines_[i - 1].of(text_), lengths_[i - 1], lines_[i].of(text_), width)) {
                addRunningText({start, lines_[i - 1].end});
                start = lines_[i].start;
            }
        addRunningText({start, lines_.back().end});
        lines_.clear();
    }

    void addRunningText(Span span) {
        std::size_t sentenceStart = span.start;
        for (std::size_t from = span.start; from < span.end;) {
            work_.throwIfStopped();
            const std::size_t to = codePointStart(text_, std::min(span.end, from + longestStretch));
            excerpts_.assign(Span{from, to}.of(text_));
            respellForIcu(excerpts_.joined());
            capitalizeOpeningNumbers(excerpts_.joined());
            for (const std::size_t offset : breaker_.breaksIn(excerpts_.joined())) {
                const Span candidate{sentenceStart, from + excerpts_.offsetInText(offset)};
                if (endsSentence(candidate, span.end)) {
                    addWhole(candidate);
                    sentenceStart = candidate.end;
                }
            }
            from = to < span.end && sentenceStart > from ? sentenceStart : to;
        }
        addWhole({sentenceStart, span.end});
    }

    bool endsSentence(Span candidate, std::size_t textEnd) const {
        const Span sentence = trimmed(text_, candidate);
        const Span rest = trimmed(text_, {candidate.end, textEnd});
        if (sentence.empty() || rest.empty())
            return false;
        // With no space after it, an ASCII mark is part of an address or of code: "find?q=1", "![alt]".
        const bool joined = sentence.end == rest.start && decodeBefore(text_, rest.start).point < 0x80 &&
                            !isUnspaced(decodeAt(text_, rest.start).point);
        return !joined && !falseStops_.continues(sentence.of(text_), rest.of(text_));
    }

    std::string_view text_;
    Breaker breaker_;
    FalseStops falseStops_;
    const Work& work_;
    std::vector<Span> sentences_;
    /// The lines of the present paragraph, and their lengths in code points.
    std::vector<Span> lines_;
    std::vector<std::size_t> lengths_;
    StopExcerpts excerpts_;
};

/// The sentences of a part of the text, which holds just these blocks.
std::vector<Span> sentencesIn(std::string_view text, Span part, std::span<const Block> blocks,
                              std::string_view language, const Work& work) {
    SentenceFinder finder(text, language, work);
    std::size_t done = part.start;
    for (const Block& block : blocks) {
        if (block.kind == BlockKind::Table || block.span.start < done)
            continue;
        finder.addProse({done, block.span.start});
        if (block.kind == BlockKind::Heading || block.kind == BlockKind::Row)
            finder.addWhole(block.span);
        else if (block.kind == BlockKind::Code)
            finder.addLines(block.span);
        else
            finder.addProse(block.span);
        done = block.span.end;
    }
    finder.addProse({done, part.end});
    return finder.take();
}

} // namespace

std::vector<Span> findSentences(const Document& document, std::string_view language, const Work& work) {
    const std::string_view text = document.text;
    const std::vector<Block>& blocks = document.blocks;
    const auto middle = text.size() < twoThreadBytes
                            ? blocks.end()
                            : std::find_if(
                                  blocks.begin(), blocks.end(),
                                  [&](const Block& block) {
                                      return block.span.start >= text.size() / 2 && canCutAt(text, block.span.start);
                                  });
    if (middle == blocks.end())
        return sentencesIn(text, {0, text.size()}, blocks, language, work);
    auto second = std::async(std::launch::async, [&] {
        return sentencesIn(text, {middle->span.start, text.size()}, {middle, blocks.end()}, language, work);
    });
    std::vector<Span> sentences = sentencesIn(text, {0, middle->span.start}, {blocks.begin(), middle}, language, work);
    const std::vector<Span> rest = second.get();
    sentences.insert(sentences.end(), rest.begin(), rest.end());
    return sentences;
}

} // namespace chunkscope
