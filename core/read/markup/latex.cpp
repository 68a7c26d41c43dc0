#include "core/read/markup/latex.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/decode.h"
#include "core/read/markup/latex_cursor.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

namespace chunkscope {

namespace {

template <std::size_t Size>
using Names = std::array<std::string_view, Size>;

constexpr Names<7> sectioning{"part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph"};
constexpr Names<7> verbatim{"verbatim", "verbatim*", "Verbatim", "BVerbatim", "lstlisting", "minted", "alltt"};
constexpr Names<4> including{"input", "include", "subfile", "subfileinclude"};
constexpr Names<5> defining{"newcommand", "renewcommand", "providecommand", "def", "titleformat"};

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
                document_.title = latexWords(*title);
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
        for (LatexCursor line{text, covered_}; line.at <= end; ++line.at) {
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
    LatexCursor cursor_;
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
    LatexCursor cursor{start};
    for (cursor.skip(" \t\r\n"); cursor.sees('%'); cursor.skip(" \t\r\n"))
        cursor.skipTo("\r\n");
    return start.substr(cursor.at).starts_with("\\documentclass");
}

} // namespace chunkscope
