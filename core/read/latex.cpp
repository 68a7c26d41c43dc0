#include "core/read/latex.h"

#include "core/read/decode.h"
#include "core/text/utf8.h"
#include "core/text/wording.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>

namespace chunkscope {

namespace {

template <std::size_t Size>
using Names = std::array<std::string_view, Size>;

constexpr Names<7> sectioning{"part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph"};
constexpr Names<7> verbatim{"verbatim", "verbatim*", "Verbatim", "BVerbatim", "lstlisting", "minted", "alltt"};
constexpr Names<4> including{"input", "include", "subfile", "subfileinclude"};
constexpr Names<5> defining{"newcommand", "renewcommand", "providecommand", "def", "titleformat"};
/// Commands whose argument is no part of a title's words.
constexpr Names<7> asides{"thanks", "footnote", "label", "vspace", "hspace", "includegraphics", "color"};

/// An argument that is not closed within this many bytes is taken as never closed, which keeps the scan linear.
constexpr std::size_t longestArgument = 2000;
constexpr std::size_t mostFilesNamed = 12;
constexpr std::size_t longestFileName = 60;

template <std::size_t Size>
std::size_t indexIn(const Names<Size>& names, std::string_view name) {
    return static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
}

template <std::size_t Size>
bool isAmong(const Names<Size>& names, std::string_view name) {
    return indexIn(names, name) < Size;
}

/// A place in LaTeX source.
struct Cursor {
    std::string_view text;
    std::size_t at = 0;

    bool sees(char c) const { return at < text.size() && text[at] == c; }
    void skipTo(std::string_view stops) { at = std::min(text.find_first_of(stops, at), text.size()); }
    void skip(std::string_view characters) { at = std::min(text.find_first_not_of(characters, at), text.size()); }

    /// At a backslash: takes the command, and gives its letters or its one sign.
    std::string_view command() {
        const std::size_t start = ++at;
        skip("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
        if (at == start && at < text.size())
            at += decodeAt(text, at).size;
        return text.substr(start, at - start);
    }

    /// Takes the group in these brackets that comes next, if one does.
    std::optional<std::string_view> group(char opening, char closing) {
        Cursor inside{text.substr(0, at + longestArgument), at};
        inside.skip(" \t\r\n");
        if (!inside.sees(opening))
            return std::nullopt;
        const std::size_t start = inside.at + 1;
        for (std::size_t depth = 0; inside.at < inside.text.size(); ++inside.at) {
            if (inside.sees('\\'))
                ++inside.at;
            else if (inside.sees('%'))
                inside.skipTo("\r\n");
            else if (inside.sees(opening))
                ++depth;
            else if (inside.sees(closing) && --depth == 0) {
                at = inside.at + 1;
                return text.substr(start, inside.at - start);
            }
        }
        return std::nullopt;
    }

    /// The argument in braces, after a star and one in square brackets.
    std::optional<std::string_view> argument() {
        at += sees('*') ? 1 : 0;
        group('[', ']');
        return group('{', '}');
    }
};

/// The words that a title prints.
std::string wordsOf(std::string_view source) {
    constexpr std::string_view accents = "`'^~=.\"";
    constexpr std::u32string_view combining = U"\u0300\u0301\u0302\u0303\u0304\u0307\u0308";
    constexpr std::string_view escaped = "&%$#_{} ";
    std::string words;
    char32_t accent = 0;
    for (Cursor cursor{source}; cursor.at < source.size();) {
        if (cursor.sees('%')) {
            cursor.skipTo("\r\n");
        } else if (cursor.sees('\\')) {
            const std::string_view name = cursor.command();
            const char sign = name.size() == 1 ? name[0] : 'a';
            if (isAmong(asides, name)) {
                cursor.argument();
            } else if (sign == '\\') {
                cursor.group('[', ']');
                words += ' ';
            } else if (accents.find(sign) != std::string_view::npos) {
                accent = combining[accents.find(sign)];
            } else if (name.ends_with("TeX") || escaped.find(sign) != std::string_view::npos) {
                words += name;
            }
        } else if (cursor.sees('{') || cursor.sees('}')) {
            ++cursor.at;
        } else {
            const auto [point, size] = decodeAt(source, cursor.at);
            cursor.at += size;
            appendUtf8(words, point == '~' ? U' ' : point);
            if (accent != 0)
                appendUtf8(words, std::exchange(accent, 0));
        }
    }
    return collapsed(words);
}

class Scan {
public:
    explicit Scan(Document& document) : document_(document), cursor_{document.text} {}

    void run(const Work& work) {
        for (cursor_.skipTo("\\%"); cursor_.at < cursor_.text.size(); cursor_.skipTo("\\%")) {
            work.throwIfStopped();
            if (cursor_.sees('%'))
                cursor_.skipTo("\r\n");
            else
                takeCommand();
        }
        addParagraphs(cursor_.text.size());
        rankHeadings();
        warnOfIncludes();
    }

private:
    void takeCommand() {
        const std::size_t start = cursor_.at;
        const std::string_view name = cursor_.command();
        if (isAmong(sectioning, name)) {
            if (const auto words = cursor_.argument(); words && !trimmed(*words).empty())
                add({start, cursor_.at}, BlockKind::Heading, indexIn(sectioning, name));
        } else if (name == "begin") {
            takeEnvironment(start);
        } else if (name == "title") {
            if (const auto title = cursor_.argument(); title && document_.title.empty())
                document_.title = wordsOf(*title);
        } else if (isAmong(including, name)) {
            takeInclude();
        } else if (name == "verb") {
            cursor_.at += cursor_.sees('*') ? 1 : 0;
            if (cursor_.at < cursor_.text.size()) {
                cursor_.skipTo(std::string{cursor_.text[cursor_.at++], '\n'});
                cursor_.at = std::min(cursor_.at + 1, cursor_.text.size());
            }
        } else if (isAmong(defining, name)) {
            skipDefinition();
        }
    }

    /// A command inside a macro's definition does nothing where it stands.
    void skipDefinition() {
        cursor_.skip("* ");
        if (cursor_.sees('\\'))
            cursor_.command();
        else
            cursor_.group('{', '}');
        cursor_.skip("#123456789");
        cursor_.group('[', ']');
        cursor_.argument();
    }

    void takeEnvironment(std::size_t start) {
        const std::string_view name = cursor_.group('{', '}').value_or("");
        if (!isAmong(verbatim, name) && name != "comment")
            return;
        const std::string end = "\\end{" + std::string(name) + "}";
        const std::size_t found = cursor_.text.find(end, cursor_.at);
        cursor_.at = found == std::string_view::npos ? cursor_.text.size() : found + end.size();
        if (name != "comment")
            add({start, cursor_.at}, BlockKind::Code, 0);
    }

    void takeInclude() {
        std::optional<std::string_view> file = cursor_.group('{', '}');
        if (!file && cursor_.sees(' ')) {
            cursor_.skip(" ");
            const std::size_t start = cursor_.at;
            cursor_.skipTo(" \t\r\n\\%}");
            file = Span{start, cursor_.at}.of(cursor_.text);
        }
        if (file && !file->empty() && ++includes_ <= mostFilesNamed)
            included_.push_back(excerpt(*file, longestFileName));
    }

    void add(Span span, BlockKind kind, std::size_t level) {
        addParagraphs(span.start);
        document_.blocks.push_back({trimmed(cursor_.text, span), kind, static_cast<std::uint8_t>(level)});
        covered_ = span.end;
    }

    /// Those between blank lines, from the last block up to `end`.
    void addParagraphs(std::size_t end) {
        const std::string_view text = cursor_.text.substr(0, end);
        std::size_t start = covered_;
        for (Cursor line{text, covered_}; line.at <= end; ++line.at) {
            const std::size_t lineStart = line.at;
            line.skipTo("\r\n");
            const bool blank = trimmed(text, {lineStart, line.at}).empty();
            if (const Span words = blank || line.at == end ? trimmed(text, {start, line.at}) : Span{}; !words.empty())
                document_.blocks.push_back({words});
            if (blank)
                start = line.at;
            line.at += text.substr(line.at).starts_with("\r\n") ? 1 : 0;
        }
    }

    /// An article starts at `\section` and a book at `\part`: levels count only the kinds that the file uses.
    void rankHeadings() {
        constexpr std::uint8_t deepest = 6;
        std::array<std::uint8_t, sectioning.size()> levels{};
        for (const Block& block : document_.blocks)
            if (block.kind == BlockKind::Heading)
                levels[block.level] = 1;
        std::partial_sum(levels.begin(), levels.end(), levels.begin());
        for (Block& block : document_.blocks)
            if (block.kind == BlockKind::Heading)
                block.level = std::min(levels[block.level], deepest);
    }

    void warnOfIncludes() {
        if (includes_ == 0)
            return;
        const std::string more =
            includes_ > included_.size() ? " and " + grouped(includes_ - included_.size()) + " more" : "";
        document_.warnings.push_back("The text of " + counted(includes_, "included file") + " is not read: " +
                                     joined(included_, ", ") + more + ". Open each by itself, or open the folder.");
    }

    Document& document_;
    Cursor cursor_;
    std::size_t covered_ = 0;
    std::size_t includes_ = 0;
    std::vector<std::string> included_;
};

} // namespace

Document readLatex(const Source& source, const ReadOptions& options, const Work& work) {
    Document document{.text = decodeText(source.bytes, options.encoding)};
    Scan(document).run(work);
    return document;
}

bool startsAsLatex(std::string_view start) {
    Cursor cursor{start};
    for (cursor.skip(" \t\r\n"); cursor.sees('%'); cursor.skip(" \t\r\n"))
        cursor.skipTo("\r\n");
    return start.substr(cursor.at).starts_with("\\documentclass");
}

} // namespace chunkscope
