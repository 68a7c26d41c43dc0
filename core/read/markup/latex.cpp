#include "core/read/markup/latex.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/decode.h"
#include "core/read/markup/latex_source.h"
#include "core/text/lines.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>

namespace chunkscope {

namespace {

constexpr std::array<std::string_view, 7> sectioning{"part",          "chapter",   "section",     "subsection",
                                                     "subsubsection", "paragraph", "subparagraph"};

constexpr std::size_t mostFilesNamed = 12;
constexpr std::size_t longestFileName = 60;
/// Separates a heading or a title from what an unclosed brace has swallowed.
constexpr std::size_t longestArgument = 2000;

std::size_t commentEnd(std::string_view text, std::size_t at) {
    return std::min(text.find_first_of("\r\n", at), text.size());
}

/// The words that a title prints, on one line: without commands, braces, labels, footnotes and what is struck out.
std::string titleWords(std::string_view title) {
    const LatexSource source(title, true);
    std::string words;
    char32_t accent = 0;
    for (std::size_t at = 0; at < title.size();) {
        const Decoded next = decodeAt(title, at);
        const std::string_view name = next.point == '\\' ? source.nameAt(at) : "";
        const bool isComment = next.point == '%' && source.startsComment(at);
        at = isComment ? commentEnd(title, at) : at + next.size + name.size();
        if (const auto struck = source.struckGroup(name, at); struck && name != "replaced") {
            at = struck->end;
        } else if (isListed(name, " thanks footnote label vspace hspace includegraphics color ")) {
            at = source.skipArguments(at + (pointAt(title, at) == '*' ? 1 : 0), "om");
        } else if (name == "\\" || name == " ") {
            at = source.skipArguments(at, "o");
            words += ' ';
        } else if (name.ends_with("TeX") || isListed(name, " & % $ # _ { } ")) {
            words += name;
        } else if (!name.empty()) {
            accent = latexAccent(name);
            at = accent != 0 ? skipWhile(title, at, isBlank) : at;
        } else if (!isComment && !isOneOf(next.point, U"{}\\")) {
            appendUtf8(words, next.point == '~' ? U' ' : next.point);
            if (accent != 0)
                appendUtf8(words, std::exchange(accent, 0));
        }
    }
    return collapsed(words);
}

class LatexOutline {
public:
    explicit LatexOutline(Document& document) : document_(document), text_(document.text), source_(text_, true) {}

    void run(const Work& work) {
        while ((at_ = text_.find_first_of("\\%$", at_)) != std::string_view::npos) {
            work.throwIfStopped();
            if (text_[at_] == '\\') {
                takeCommand();
            } else if (text_[at_] == '%') {
                at_ = source_.startsComment(at_) ? commentEnd(text_, at_) : at_ + 1;
            } else {
                if (const auto math = at_ >= mathEnd_ ? source_.mathAt(at_) : std::nullopt)
                    mathEnd_ = math->end;
                ++at_;
            }
        }
        addParagraphs(text_.size());
        rankHeadings();
        warnOfIncludes();
    }

private:
    void takeCommand() {
        const std::size_t start = at_;
        const std::string_view name = source_.nameAt(start);
        at_ += 1 + name.size();
        at_ += !name.empty() && isAsciiLetter(name[0]) && pointAt(text_, at_) == '*' ? 1 : 0;
        const auto level = static_cast<std::size_t>(std::ranges::find(sectioning, name) - sectioning.begin());
        if (const auto end = source_.definitionEnd(start)) {
            // A command inside a macro's definition does nothing where it stands.
            at_ = *end;
        } else if (level < sectioning.size()) {
            // The scan goes on inside the heading, where words may be struck out.
            if (const auto words = argument(); words && start >= covered_ && !trimmed(source_.inside(*words)).empty())
                add({start, words->end}, BlockKind::Heading, level);
        } else if (name == "begin") {
            takeEnvironment(start);
        } else if (name == "title") {
            if (const auto title = argument(); title && document_.title.empty())
                document_.title = titleWords(source_.inside(*title));
        } else if (isListed(name, " input include subfile subfileinclude ")) {
            takeInclude();
        } else if (name == "verb") {
            at_ = source_.verbEnd(at_).value_or(at_);
        } else if (name == "titleformat") {
            at_ = source_.skipArguments(at_, "m");
        } else if (const auto group = source_.struckGroup(name, at_)) {
            takeStruck({name == "replaced" ? group->start : start, group->end}, name);
        }
    }

    /// The group that comes next, after any optional arguments.
    std::optional<Span> argument() const {
        const std::size_t afterOptions = source_.skipArguments(skipWhile(text_, at_, isSpace), "o");
        const auto group = source_.groupAfter(skipWhile(text_, afterOptions, isSpace));
        return group && group->size() <= longestArgument ? group : std::nullopt;
    }

    /// In a formula, \cancel shows a step of the calculation, and so is content.
    void takeStruck(Span span, std::string_view name) {
        const auto& furniture = document_.inlineFurniture;
        if (name.ends_with("cancel") || span.start < mathEnd_ ||
            (!furniture.empty() && span.start < furniture.back().end) || span.size() > longestArgument ||
            span.of(text_).find("\n\n") != std::string_view::npos)
            return;
        document_.inlineFurniture.push_back(span);
        at_ = span.end;
    }

    void takeEnvironment(std::size_t start) {
        const auto group = source_.groupAfter(at_);
        const std::string_view name = group ? source_.inside(*group) : "";
        if (start < covered_ || (!isLatexVerbatim(name.substr(0, name.find('*'))) && name != "comment"))
            return;
        at_ = source_.find("\\end{" + std::string(name) + "}", group->end).value_or(Span{0, text_.size()}).end;
        if (name != "comment")
            add({start, at_}, BlockKind::Code, 0);
    }

    void takeInclude() {
        std::string_view file;
        if (const auto group = source_.groupAfter(at_)) {
            file = source_.inside(*group);
        } else if (pointAt(text_, at_) == ' ') {
            const std::size_t start = skipWhile(text_, at_, isBlank);
            file = Span{start, std::min(text_.find_first_of(" \t\r\n\\%}", start), text_.size())}.of(text_);
        }
        if (!file.empty() && ++includes_ <= mostFilesNamed)
            included_.push_back(excerpt(file.substr(0, codePointStart(file, longestArgument)), longestFileName));
    }

    void add(Span span, BlockKind kind, std::size_t level) {
        addParagraphs(span.start);
        document_.blocks.push_back({trimmed(text_, span), kind, static_cast<std::uint8_t>(level)});
        covered_ = span.end;
    }

    /// Those between blank lines, from the last block up to `end`.
    void addParagraphs(std::size_t end) {
        std::size_t start = covered_;
        const auto endParagraph = [&](std::size_t at) {
            if (const Span words = trimmed(text_, {std::exchange(start, at), at}); !words.empty())
                document_.blocks.push_back({words});
        };
        forEachLine(text_, {covered_, end}, [&](Span line) {
            if (trimmed(text_, line).empty())
                endParagraph(line.end);
        });
        endParagraph(end);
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
    std::string_view text_;
    LatexSource source_;
    std::size_t at_ = 0;
    /// Where the last formula between dollar signs ends.
    std::size_t mathEnd_ = 0;
    std::size_t covered_ = 0;
    std::size_t includes_ = 0;
    std::vector<std::string> included_;
};

} // namespace

Document readLatex(const Source& source, const ReadOptions& options, const Work& work) {
    Document document{.text = decodeText(source.bytes, options.encoding)};
    LatexOutline(document).run(work);
    return document;
}

bool startsAsLatex(std::string_view start) {
    std::size_t at = start.find_first_not_of(" \t\r\n");
    while (at < start.size() && start[at] == '%')
        at = start.find_first_not_of(" \t\r\n", commentEnd(start, at));
    return at < start.size() && start.substr(at).starts_with("\\documentclass");
}

} // namespace chunkscope
