#include "core/measure/hf/steps/normalizers.h"

#include "core/base/utf8.h"
#include "core/measure/hf/steps/characters.h"

#include <algorithm>
#include <array>
#include <optional>

namespace chunkscope::hf {
namespace {

bool isNmtControl(char32_t c) {
    return (c >= 0x01 && c <= 0x08) || c == 0x0B || (c >= 0x0E && c <= 0x1F) || c == 0x7F || c == 0x8F || c == 0x9F;
}

bool isNmtSeparator(char32_t c) {
    return c == '\t' || c == '\n' || c == '\f' || c == '\r' || c == 0x1680 || (c >= 0x200B && c <= 0x200F) ||
           c == 0x2028 || c == 0x2029 || c == 0x2581 || c == 0xFEFF || c == 0xFFFD;
}

class Mapper final : public Normalizer {
public:
    explicit Mapper(CharacterMap map) : map_(map) {
        for (char32_t c = 0; c < 0x80; ++c)
            keptBytes_[c] = !replacement(c);
    }

    void apply(const TracedText& input, Ends /*ends*/, TracedText& output) const override {
        const std::string_view text = input.bytes();
        std::size_t done = 0;
        for (Span part; part.end < text.size();) {
            const auto [c, size] = decodeAt(text, part.end);
            part = {part.end, part.end + size};
            if (keeps(text[part.start]))
                continue;
            if (const std::optional<std::string> bytes = replacement(c)) {
                output.copy(input, {done, part.start});
                output.append(*bytes, input.origin(part));
                done = part.end;
            }
        }
        output.copy(input, {done, text.size()});
    }

    bool leavesAlone(std::string_view text) const override {
        return std::all_of(text.begin(), text.end(), [&](char byte) { return keeps(byte); });
    }

private:
    bool keeps(char byte) const { return keptBytes_[static_cast<unsigned char>(byte)]; }

    /// Nothing if the character stays.
    std::optional<std::string> replacement(char32_t c) const {
        if (drops(c))
            return "";
        if ((map_ == CharacterMap::Nmt && isNmtSeparator(c)) ||
            (map_ == CharacterMap::BertClean && c != ' ' && isWhiteSpace(c)))
            return " ";
        std::string bytes;
        if (map_ == CharacterMap::BertIdeographs && isIdeograph(c)) {
            appendUtf8(bytes, c);
            return ' ' + bytes + ' ';
        }
        if (map_ == CharacterMap::Lowercase) {
            appendLowercase(bytes, c);
            if (decodeAt(bytes, 0).point != c)
                return bytes;
        }
        return std::nullopt;
    }

    bool drops(char32_t c) const {
        switch (map_) {
        case CharacterMap::StripMarks:
            return isMark(c) && isNormalizable(c);
        case CharacterMap::Nmt:
            return isNmtControl(c);
        case CharacterMap::BertClean:
            return c == 0xFFFD || isControl(c);
        case CharacterMap::BertAccents:
            return isAccent(c);
        default:
            return false;
        }
    }

    CharacterMap map_;
    /// The ASCII characters that stay.
    std::array<bool, 256> keptBytes_{};
};

class Strip final : public Normalizer {
public:
    Strip(bool left, bool right) : left_(left), right_(right) {}

    void apply(const TracedText& input, Ends ends, TracedText& output) const override {
        const std::string_view text = input.bytes();
        Span kept{0, text.size()};
        while (left_ && ends.start && !kept.empty() && isWhiteSpace(decodeAt(text, kept.start).point))
            kept.start += decodeAt(text, kept.start).size;
        while (right_ && ends.end && !kept.empty() && isWhiteSpace(decodeBefore(text, kept.end).point))
            kept.end -= decodeBefore(text, kept.end).size;
        output.copy(input, kept);
    }

    bool joinsSpaces() const override { return true; }

private:
    bool left_;
    bool right_;
};

class Prepend final : public Normalizer {
public:
    explicit Prepend(std::string prefix) : prefix_(std::move(prefix)) {}

    void apply(const TracedText& input, Ends ends, TracedText& output) const override {
        if (ends.start && input.size() > 0)
            output.append(prefix_, input.originBefore(0));
        output.copy(input, {0, input.size()});
    }

private:
    std::string prefix_;
};

class Replace final : public Normalizer {
public:
    Replace(Pattern pattern, std::string content) : pattern_(std::move(pattern)), content_(std::move(content)) {
        const std::string& source = pattern_.source();
        collapsesSpaces_ = pattern_.isRegex() && countCodePoints(content_) == 1 &&
                           (source == " {2,}" || source == " +" || source == "\\s+");
    }

    void apply(const TracedText& input, Ends /*ends*/, TracedText& output) const override {
        thread_local std::vector<Span> matches;
        matches.clear();
        pattern_.findAll(input.bytes(), matches);
        std::size_t done = 0;
        for (const Span match : matches) {
            output.copy(input, {done, match.start});
            output.append(content_, match.empty() ? input.originBefore(match.start) : input.origin(match));
            done = match.end;
        }
        output.copy(input, {done, input.size()});
    }

    bool isSteady(char32_t c) const override {
        if (pattern_.isRegex())
            return collapsesSpaces_;
        std::string bytes;
        appendUtf8(bytes, c);
        return pattern_.source() == bytes || pattern_.source().find(bytes) == std::string::npos;
    }

    bool joinsSpaces() const override { return collapsesSpaces_; }
    char32_t spaceAlias() const override { return collapsesSpaces_ ? decodeAt(content_, 0).point : U' '; }

private:
    Pattern pattern_;
    std::string content_;
    bool collapsesSpaces_ = false;
};

} // namespace

void normalize(const Normalizers& steps, TracedText& text, Ends ends) {
    thread_local TracedText output;
    for (const auto& step : steps) {
        if (step->leavesAlone(text.bytes()))
            continue;
        output.clear();
        step->apply(text, ends, output);
        text.swap(output);
    }
}

std::unique_ptr<Normalizer> mapNormalizer(CharacterMap map) {
    return std::make_unique<Mapper>(map);
}

std::unique_ptr<Normalizer> stripNormalizer(bool left, bool right) {
    return std::make_unique<Strip>(left, right);
}

std::unique_ptr<Normalizer> prependNormalizer(std::string prefix) {
    return std::make_unique<Prepend>(std::move(prefix));
}

std::unique_ptr<Normalizer> replaceNormalizer(Pattern pattern, std::string content) {
    return std::make_unique<Replace>(std::move(pattern), std::move(content));
}

} // namespace chunkscope::hf
