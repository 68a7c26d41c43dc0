#include "core/text/code/code_lines.h"

#include "core/base/utf8.h"
#include "core/text/lines.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <array>
#include <string>

namespace chunkscope {

namespace {

/// The longest character literal is '\u{10FFFF}'. A quote that no other follows so soon is a lifetime or a separator.
constexpr std::size_t longestCharacterLiteral = 12;
/// C++ allows this many characters between the quote and the bracket of a raw string.
constexpr std::size_t longestRawDelimiter = 16;

bool isNameByte(char byte) {
    return isAsciiAlphanumeric(static_cast<unsigned char>(byte)) || byte == '_' || byte == '$';
}

/// Follows strings, comments and brackets from line to line.
class LineScanner {
public:
    LineScanner(std::string_view text, CodeLanguage language) : text_(text), language_(language) {}

    /// `whole` still has its indentation.
    CodeLine scan(Span whole) {
        CodeLine line{.span = trimmed(text_, whole), .depthBefore = depth_, .continues = open_ || afterBackslash_};
        const Span indentation{whole.start, line.span.start};
        for (const char byte : indentation.of(text_))
            line.indent += byte == '\t' ? 8 : 1;
        line_ = line.span.of(text_);
        inDirective_ = afterBackslash_ ? inDirective_ : !open_ && hasPreprocessor() && line_.starts_with('#');
        line.directive = inDirective_;
        if (inDirective_ && !afterBackslash_)
            followConditional();

        Span code{line_.size(), 0};
        for (std::size_t at = 0; at < line_.size();) {
            const std::size_t start = at;
            const bool wasComment = open_ && open_->isComment;
            at = open_ ? skipOpen(at) : step(at);
            if (!wasComment && !(open_ && open_->isComment) && !isBlank(line_[start]))
                code = {std::min(code.start, start), at};
        }
        afterBackslash_ = line_.ends_with('\\') && (inDirective_ || !open_ || !open_->isComment);
        if (open_ && !open_->spansLines && !afterBackslash_)
            open_.reset();
        if (!code.empty())
            line.code = {line.span.start + code.start, line.span.start + code.end};
        line.depthAfter = depth_;
        return line;
    }

private:
    /// A string or a comment that has not ended yet.
    struct Open {
        std::string closer;
        bool escapes = true;
        bool spansLines = false;
        bool isComment = false;
    };

    bool hasPreprocessor() const { return language_ == CodeLanguage::Cpp || language_ == CodeLanguage::CSharp; }

    /// The branches of an #if may each open the same bracket, so each starts from the depth before the first.
    void followConditional() {
        const std::string_view word = trimmed(line_.substr(1));
        if (word.starts_with("if"))
            conditionals_.push_back(depth_);
        else if (!conditionals_.empty() && word.starts_with("el"))
            depth_ = conditionals_.back();
        else if (!conditionals_.empty() && word.starts_with("endif"))
            conditionals_.pop_back();
    }

    std::size_t enter(Open open, std::size_t after) {
        open_ = std::move(open);
        return after;
    }

    std::size_t skipOpen(std::size_t at) {
        for (; at < line_.size(); ++at) {
            const std::string_view rest = line_.substr(at);
            if ((open_->escapes && rest[0] == '\\') || (isVerbatimCSharp() && rest.starts_with("\"\""))) {
                ++at;
            } else if (language_ == CodeLanguage::JavaScript && open_->closer == "`" && rest.starts_with("${")) {
                templates_.push_back(depth_++);
                open_.reset();
                return at + 2;
            } else if (!open_->closer.empty() && rest.starts_with(open_->closer)) {
                at += open_->closer.size();
                open_.reset();
                return at;
            }
        }
        return line_.size();
    }

    bool isVerbatimCSharp() const {
        return language_ == CodeLanguage::CSharp && open_->closer == "\"" && !open_->escapes;
    }

    /// Takes one character, or what opens a string or a comment, and gives the offset after it.
    std::size_t step(std::size_t at) {
        const std::string_view rest = line_.substr(at);
        const bool python = language_ == CodeLanguage::Python;
        if (rest.starts_with(python ? "#" : "//"))
            return enter({"", false, false, true}, at + 1);
        if (!python && rest.starts_with("/*"))
            return enter({"*/", false, true, true}, at + 2);
        if (rest[0] == '"' || (rest[0] == '\'' && (python || language_ == CodeLanguage::JavaScript)))
            return enterString(at);
        if (rest[0] == '\'')
            return skipCharacterLiteral(at);
        if (rest[0] == '`' && (language_ == CodeLanguage::JavaScript || language_ == CodeLanguage::Go))
            return enter({"`", language_ == CodeLanguage::JavaScript, true}, at + 1);
        if (rest[0] == '/' && language_ == CodeLanguage::JavaScript)
            return skipRegularExpression(at);
        if (!inDirective_ && isOneOf(rest[0], U"([{"))
            ++depth_;
        if (!inDirective_ && isOneOf(rest[0], U")]}") && depth_ > 0) {
            --depth_;
            if (!templates_.empty() && templates_.back() == depth_) {
                templates_.pop_back();
                return enter({"`", true, true}, at + 1);
            }
        }
        return at + 1;
    }

    std::size_t enterString(std::size_t at) {
        const std::string_view before = line_.substr(0, at);
        const std::string triple(3, line_[at]);
        using enum CodeLanguage;
        if (language_ == CSharp && (before.ends_with('@') || before.ends_with("@$")))
            return enter({"\"", false, true}, at + 1);
        if ((language_ == Python || language_ == Java || language_ == CSharp) && line_.substr(at).starts_with(triple))
            return enter({triple, language_ != CSharp, true}, at + 3);
        if (const std::size_t bracket = line_.substr(at, longestRawDelimiter + 2).find('(');
            language_ == Cpp && before.ends_with('R') && bracket != std::string_view::npos)
            return enter({")" + std::string(line_.substr(at + 1, bracket - 1)) + "\"", false, true}, at + bracket + 1);
        if (const std::size_t letter = before.find_last_not_of('#');
            language_ == Rust && letter != std::string_view::npos && before[letter] == 'r')
            return enter({"\"" + std::string(before.substr(letter + 1)), false, true}, at + 1);
        // The apostrophe in the text of a JSX element opens no string.
        if (language_ == JavaScript && line_.find(line_[at], at + 1) == std::string_view::npos &&
            !line_.ends_with('\\'))
            return at + 1;
        return enter({std::string(1, line_[at]), true, language_ == Rust}, at + 1);
    }

    std::size_t skipCharacterLiteral(std::size_t at) const {
        const std::string_view rest = line_.substr(at + 1, longestCharacterLiteral);
        if (rest.empty())
            return at + 1;
        const std::size_t end = rest[0] == '\\' ? rest.find('\'', 2) : decodeAt(line_, at + 1).size;
        return end < rest.size() && rest[end] == '\'' ? at + end + 2 : at + 1;
    }

    /// After a value a slash divides, and after `<` it closes a JSX element. Elsewhere it opens a pattern.
    std::size_t skipRegularExpression(std::size_t at) const {
        const std::string_view before = trimmed(line_.substr(0, at));
        if (!before.empty() && !before.ends_with("return") &&
            (isNameByte(before.back()) || isOneOf(before.back(), U")]}<\"'`")))
            return at + 1;
        bool inClass = false;
        for (std::size_t end = at + 1; end < line_.size(); ++end) {
            if (line_[end] == '\\')
                ++end;
            else if (line_[end] == '[' || line_[end] == ']')
                inClass = line_[end] == '[';
            else if (line_[end] == '/' && !inClass)
                return end + 1;
        }
        return at + 1;
    }

    std::string_view text_;
    CodeLanguage language_;
    std::string_view line_;
    std::optional<Open> open_;
    std::uint32_t depth_ = 0;
    bool afterBackslash_ = false;
    bool inDirective_ = false;
    /// The depth before each open #if, and before each open `${` of a template string.
    std::vector<std::uint32_t> conditionals_;
    std::vector<std::uint32_t> templates_;
};

} // namespace

std::optional<CodeLanguage> codeLanguageNamed(std::string_view name) {
    using enum CodeLanguage;
    constexpr std::array<std::pair<CodeLanguage, std::string_view>, 7> names{
        {{Python, " python python3 py pyi "},
         {JavaScript, " javascript js mjs cjs jsx typescript ts tsx "},
         {Java, " java "},
         {Cpp, " c h cpp c++ cc cxx hpp cuda "},
         {CSharp, " csharp cs c# "},
         {Go, " go golang "},
         {Rust, " rust rs "}}};
    for (const auto& [language, list] : names)
        if (isListed(name, list))
            return language;
    return std::nullopt;
}

std::vector<CodeLine> scanCodeLines(std::string_view text, Span code, CodeLanguage language, const Work& work) {
    std::vector<CodeLine> lines;
    LineScanner scanner(text, language);
    bool afterBlankLine = false;
    forEachLine(text, code, [&](Span line) {
        work.throwIfStopped();
        const bool blank = trimmed(text, line).empty();
        if (!blank)
            lines.emplace_back(scanner.scan(line)).afterBlankLine = afterBlankLine;
        afterBlankLine = blank;
    });
    return lines;
}

} // namespace chunkscope
