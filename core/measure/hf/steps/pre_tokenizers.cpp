#include "core/measure/hf/steps/pre_tokenizers.h"

#include "core/base/utf8.h"
#include "core/measure/hf/steps/characters.h"
#include "core/measure/openai/scanners.h"

#include <algorithm>
#include <array>

namespace chunkscope::hf {
namespace {

/// Cuts each word at the delimiters that a subclass finds.
class Splitter : public PreTokenizer {
public:
    explicit Splitter(Delimiter delimiter, bool invert = false) : delimiter_(delimiter), invert_(invert) {}

    void apply(Words& words) const final {
        thread_local std::vector<Span> parts;
        thread_local std::vector<Span> matches;
        parts.clear();
        for (const Span word : words.spans) {
            matches.clear();
            find(word.of(words.text.bytes()), matches);
            split(word, matches, parts);
        }
        std::erase_if(parts, [](Span part) { return part.empty(); });
        words.continued = words.continued && !parts.empty() && parts[0].start == words.spans[0].start;
        std::swap(words.spans, parts);
    }

protected:
    virtual void find(std::string_view word, std::vector<Span>& matches) const = 0;

    const Delimiter delimiter_;
    const bool invert_;

private:
    void split(Span word, const std::vector<Span>& matches, std::vector<Span>& parts) const {
        const std::size_t before = parts.size();
        bool afterDelimiter = false;
        const auto add = [&](Span part, bool isDelimiter) {
            const bool joins = (delimiter_ == Delimiter::MergedWithPrevious && isDelimiter && !afterDelimiter) ||
                               (delimiter_ == Delimiter::MergedWithNext && !isDelimiter && afterDelimiter) ||
                               (delimiter_ == Delimiter::Contiguous && isDelimiter == afterDelimiter);
            if (joins && parts.size() > before)
                parts.back().end = part.end;
            else if (delimiter_ != Delimiter::Removed || !isDelimiter)
                parts.push_back(part);
            afterDelimiter = isDelimiter;
        };
        std::size_t done = word.start;
        for (const Span match : matches) {
            if (done < word.start + match.start)
                add({done, word.start + match.start}, invert_);
            done = word.start + match.end;
            add({word.start + match.start, done}, !invert_);
        }
        if (done < word.end)
            add({done, word.end}, invert_);
    }
};

class CharacterSplitter final : public Splitter {
public:
    CharacterSplitter(std::function<bool(char32_t)> isDelimiter, Delimiter delimiter)
        : Splitter(delimiter), isDelimiter_(std::move(isDelimiter)) {
        for (char32_t c = 0; c < asciiDelimiters_.size(); ++c)
            asciiDelimiters_[c] = isDelimiter_(c);
    }

    Seam seam(char32_t& left, char32_t& right) const override {
        const bool after = isDelimiter_(left);
        const bool before = isDelimiter_(right);
        if (!after && !before)
            return Seam::Joins;
        switch (delimiter_) {
        case Delimiter::Removed:
            return before ? Seam::Drops : Seam::Splits;
        case Delimiter::Isolated:
            return Seam::Splits;
        case Delimiter::MergedWithPrevious:
            return after ? Seam::Splits : Seam::Unknown;
        case Delimiter::MergedWithNext:
            return before ? Seam::Splits : Seam::Unknown;
        case Delimiter::Contiguous:
            return after != before ? Seam::Splits : Seam::Joins;
        }
        return Seam::Unknown;
    }

private:
    void find(std::string_view word, std::vector<Span>& matches) const override {
        for (std::size_t at = 0; at < word.size();) {
            const auto [c, size] = decodeAt(word, at);
            if (c < asciiDelimiters_.size() ? asciiDelimiters_[c] : isDelimiter_(c))
                matches.push_back({at, at + size});
            at += size;
        }
    }

    std::function<bool(char32_t)> isDelimiter_;
    std::array<bool, 128> asciiDelimiters_{};
};

/// Holds for GPT-2's expression and its descendants, which all end a match with a word's or a number's last character.
Seam wordSeam(char32_t left, char32_t right) {
    const bool wordEnds = isLetter(left) && !isLetter(right) && !isMark(right) && right != '\'';
    const bool numberEnds = isNumber(left) && !isNumber(right);
    const bool spaceStarts = !isWhiteSpace(left) && right == ' ';
    return wordEnds || numberEnds || spaceStarts ? Seam::Splits : Seam::Unknown;
}

/// Whether it is the expression of GPT-2, GPT-4, Llama 3, Qwen 2, GPT-4o or Tekken.
bool descendsFromGpt2(std::string expression) {
    // Variations that have no bearing on wordSeam.
    for (const std::string_view detail : {R"((?i:'s|'t|'re|'ve|'m|'ll|'d)?)", R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|)",
                                          R"('s|'t|'re|'ve|'m|'ll|'d|)", "{1,3}"})
        for (std::size_t at = 0; (at = expression.find(detail, at)) != std::string::npos;)
            expression.erase(at, detail.size());
    return expression == R"( ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)" ||
           expression == R"([^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)" ||
           expression == R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+|)"
                         R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*|)"
                         R"(\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
}

class PatternSplitter final : public Splitter {
public:
    PatternSplitter(Pattern pattern, Delimiter delimiter, bool invert)
        : Splitter(delimiter, invert), pattern_(std::move(pattern)),
          findsWords_(pattern_.isRegex() && descendsFromGpt2(pattern_.source()) &&
                      (delimiter == Delimiter::Isolated || (delimiter == Delimiter::Removed && invert))) {}

    Seam seam(char32_t& left, char32_t& right) const override {
        return findsWords_ ? wordSeam(left, right) : Seam::Unknown;
    }

private:
    void find(std::string_view word, std::vector<Span>& matches) const override { pattern_.findAll(word, matches); }

    Pattern pattern_;
    bool findsWords_;
};

class Gpt2Splitter final : public Splitter {
public:
    Gpt2Splitter() : Splitter(Delimiter::Isolated) {}

    Seam seam(char32_t& left, char32_t& right) const override {
        // Here, unlike in later expressions, no line end joins the symbol before it.
        return !isWhiteSpace(left) && isWhiteSpace(right) ? Seam::Splits : wordSeam(left, right);
    }

private:
    void find(std::string_view word, std::vector<Span>& matches) const override {
        for (std::size_t at = 0; at < word.size(); at = matches.back().end)
            matches.push_back({at, gpt2PieceEnd(word, at)});
    }
};

class SpaceMarker final : public PreTokenizer {
public:
    SpaceMarker(char32_t marker, Prefix prefix) : marker_(marker), prefix_(prefix) { appendUtf8(bytes_, marker); }

    void apply(Words& words) const override {
        thread_local TracedText marked;
        marked.clear();
        const std::string_view text = words.text.bytes();
        for (Span& word : words.spans) {
            const std::size_t start = marked.size();
            const Origin origin = words.text.originBefore(word.start);
            const bool wanted = prefix_ == Prefix::Always
                                    ? !words.continued || start > 0
                                    : prefix_ == Prefix::First && words.firstPiece && origin.start == 0;
            if (wanted && text[word.start] != ' ' && !word.of(text).starts_with(bytes_))
                marked.append(bytes_, origin);
            for (std::size_t at = word.start, space = 0; at < word.end; at = space + 1) {
                space = std::min(text.substr(0, word.end).find(' ', at), word.end);
                marked.copy(words.text, {at, space});
                if (space < word.end)
                    marked.append(bytes_, words.text.origin({space, space + 1}));
            }
            word = {start, marked.size()};
        }
        words.text.swap(marked);
    }

    Seam seam(char32_t& left, char32_t& right) const override {
        left = left == ' ' ? marker_ : left;
        right = right == ' ' ? marker_ : right;
        return Seam::Joins;
    }

    bool prefixesWords() const override { return prefix_ == Prefix::Always; }

private:
    char32_t marker_;
    std::string bytes_;
    Prefix prefix_;
};

} // namespace

std::unique_ptr<PreTokenizer> characterSplitter(std::function<bool(char32_t)> isDelimiter, Delimiter delimiter) {
    return std::make_unique<CharacterSplitter>(std::move(isDelimiter), delimiter);
}

std::unique_ptr<PreTokenizer> patternSplitter(Pattern pattern, Delimiter delimiter, bool invert) {
    if (!pattern.isRegex() && !invert && countCodePoints(pattern.source()) == 1)
        return characterSplitter([only = decodeAt(pattern.source(), 0).point](char32_t c) { return c == only; },
                                 delimiter);
    return std::make_unique<PatternSplitter>(std::move(pattern), delimiter, invert);
}

std::unique_ptr<PreTokenizer> gpt2Splitter() {
    return std::make_unique<Gpt2Splitter>();
}

std::unique_ptr<PreTokenizer> spaceMarker(char32_t marker, Prefix prefix) {
    return std::make_unique<SpaceMarker>(marker, prefix);
}

} // namespace chunkscope::hf
